import io

from PIL import Image


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def picture_file(colour="teal", size=(40, 30), kind="PNG"):
    return saved(Image.new("RGB", size, colour), kind)
