"""The balance lab's arithmetic and games. Nothing here imports Django, so that it runs in a bare process."""
