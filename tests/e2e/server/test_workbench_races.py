"""Two admins at the same instant."""

from concurrent.futures import ThreadPoolExecutor


def test_of_several_drafts_of_one_row_published_at_once_only_one_lands(own_site):
    admin = own_site.admin()
    drafts = {
        price: admin.post("workbench/drafts/", {"game": "arena", "edits": {"weapons": {"rifle": {"price": price}}}})
        for price in range(60, 66)
    }

    def publish(price):
        return admin.request("POST", f"workbench/drafts/{drafts[price]['id']}/publish/").status_code

    with ThreadPoolExecutor(len(drafts)) as pool:
        answers = dict(zip(drafts, pool.map(publish, drafts), strict=True))
    assert sorted(answers.values()) == [200, 409, 409, 409, 409, 409]
    assert answers[admin.get("weapons/rifle/")["price"]] == 200
