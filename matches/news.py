"""Kept for programs written against release 0.1. This project itself uses `matches.broadcast`."""

from matches.broadcast import Attendance, News, Said, Update, Wire, publish, wire

__all__ = ["Attendance", "News", "Said", "Update", "Wire", "publish", "wire"]
