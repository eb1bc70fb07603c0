"""The parts that run on the server's event loop: sockets, pushes, group commit and computer players."""
