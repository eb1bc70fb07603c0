"""Backups that real servers make by themselves."""

import httpx

from tests.support.site import Site, wait_until

UPLOAD = """
from io import BytesIO
from PIL import Image
from accounts.models import SiteSettings
from uploads.services.encoding import encode_picture
from uploads.services.pictures import save_picture
file = BytesIO()
Image.effect_mandelbrot((96, 96), (-2, -1.5, 1, 1.5), 50).save(file, "PNG")
print(SiteSettings.objects.create(pk=1, logo=save_picture(encode_picture(file.getvalue()))).logo_url)
"""


def finished(owner):
    def read():
        backups = owner.get("site/backups/")
        return backups["recent"] and not backups["under_way"] and backups

    return wait_until(read, "the backup has ended", 400)


def test_two_workers_make_one_backup_and_its_uploads_come_back_from_a_restore(own_site, tmp_path):
    owner, picture = own_site.admin(), own_site.shell(UPLOAD)
    uploaded = httpx.get(own_site.url + picture, trust_env=False)
    assert uploaded.headers["content-type"] == "image/png"
    with Site(own_site.data, DATABASE_URL=own_site.environment.get("DATABASE_URL", "")):
        assert owner.request("PATCH", "site/backups/", {"every_hours": 24}).is_success
        [backup] = finished(owner)["recent"]
    assert (backup["state"], backup["found"]) == ("saved", True), backup["fault"]
    assert [str(file) for file in (own_site.data / "backups").iterdir()] == [backup["path"]]
    jobs = {job["name"]: job["state"] for job in owner.get("site/status/")["jobs"]}
    assert jobs["tend_backups"] == jobs["enforce_clocks"] == "working"

    copy = Site(tmp_path / "copy")
    done = copy.run("restore", backup["path"])
    assert done.returncode == 0, done.stderr
    with copy:
        assert httpx.get(copy.url + picture, trust_env=False).content == uploaded.content
        # The copy knows nothing of the first site's files, so it can never delete them.
        assert backup["path"] not in [each["path"] for each in owner.at(copy).get("site/backups/")["recent"]]
