from tests.support.pictures import picture_file
from tests.support.roles import ANYONE
from uploads.services.encoding import encode_picture
from uploads.services.pictures import save_picture

# The route, who may read it, and who may write to it. The first that matches applies.
POLICY = [("/uploads/.*", ANYONE, set())]


def furnish(world):
    return {"<digest>": save_picture(encode_picture(picture_file())).digest}
