"""The numbers that admins edit. Read them through `current`, and change them through `editing`."""
