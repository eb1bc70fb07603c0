from games.arena.lessons.positions import LESSONS

__all__ = ["LESSONS"]
