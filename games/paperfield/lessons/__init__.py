from games.paperfield.lessons.positions import LESSONS

__all__ = ["LESSONS"]
