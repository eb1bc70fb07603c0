"""A message as Discord, Slack or a program takes it. Names stay plain text in each, and ping nobody."""

import hmac
import json
import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from time import time
from typing import NamedTuple

import httpx

from accounts.services.posting import Post
from games.rules.basics import Json
from leagues.models import Webhook, WebhookPost
from leagues.services.webhook_messages import Message, site_url

Format = Webhook.Format
HOSTS: dict[str, tuple[str, ...]] = {
    Format.DISCORD: ("discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com"),
    Format.SLACK: ("hooks.slack.com", "hooks.slack-gov.com"),
}
KNOWN_HOSTS = tuple(host for hosts in HOSTS.values() for host in hosts)
# Discord refuses more than this. Slack cuts only at 40,000, but asks for no more than this.
DISCORD_LONGEST, SLACK_LONGEST = 2000, 4000
DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]#:]|^[-+]")
DISCORD_NO_PREVIEW = 1 << 2
SECRET_PREFIX = "whsec_"


class Written(NamedTuple):
    post: Post
    # The ids of the items that did not fit, and are left for another message.
    left_over: list[int]


def write(post: WebhookPost, message: Message) -> Written:
    writers = {Format.DISCORD: _for_discord, Format.SLACK: _for_slack, Format.JSON: _signed}
    return writers[Format(post.webhook.format)](post, message)


def _for_discord(post: WebhookPost, message: Message) -> Written:
    def escape(text: str) -> str:
        return DISCORD_MARKUP.sub(r"\\\g<0>", text)

    text, left_over = _fitted(post, message, f"**{escape(message.heading)}**", escape, DISCORD_LONGEST)
    body: Json = {"content": text, "allowed_mentions": {"parse": []}}
    if post.event != WebhookPost.Event.CHAMPION:
        body["flags"] = DISCORD_NO_PREVIEW
    # Without this, Discord reports success even for a message that it does not keep.
    url = httpx.URL(post.webhook.url).copy_set_param("wait", "true")
    return Written(_json_post(str(url), body), left_over)


def _for_slack(post: WebhookPost, message: Message) -> Written:
    def escape(text: str) -> str:
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    text, left_over = _fitted(post, message, escape(message.heading), escape, SLACK_LONGEST)
    unfurl = post.event == WebhookPost.Event.CHAMPION
    body = {"text": text, "mrkdwn": False, "link_names": False, "unfurl_links": unfurl, "unfurl_media": False}
    return Written(_json_post(post.webhook.url, body), left_over)


def _signed(post: WebhookPost, message: Message) -> Written:
    """As the Standard Webhooks specification has it, so that its libraries can check the signature."""
    league = post.season.league
    data = {
        "league": {"id": league.pk, "name": league.name, "url": site_url(post) + league.get_absolute_url()},
        "season": post.season.number,
        "title": message.heading,
        "url": message.link,
        "items": [item.fields for item in message.items],
        "unlisted": post.unlisted,
    }
    request = _json_post(post.webhook.url, {"type": post.event, "timestamp": post.due_at.isoformat(), "data": data})
    key, now = b64decode(post.webhook.secret.removeprefix(SECRET_PREFIX)), str(int(time()))
    signature = hmac.digest(key, f"{post.key}.{now}.".encode() + request.body, "sha256")
    request.headers["webhook-id"] = str(post.key)
    request.headers["webhook-timestamp"] = now
    request.headers["webhook-signature"] = f"v1,{b64encode(signature).decode()}"
    return Written(request, [])


def _fitted(
    post: WebhookPost, message: Message, heading: str, escape: Callable[[str], str], longest: int
) -> tuple[str, list[int]]:
    """As many whole lines as fit, and always at least one."""
    footer = f"And {post.unlisted:,} more: {message.link}" if post.unlisted else message.link
    room = longest - _length(heading) - _length(footer) - 1
    lines: list[str] = []
    for item in message.items:
        line = f"• {escape(item.line)}"
        room -= _length(line) + 1
        if lines and room < 0:
            break
        lines.append(line)
    left_over = [item.id for item in message.items[len(lines) :]]
    return "\n".join([heading, *lines, *([] if left_over else [footer])]), left_over


def _length(text: str) -> int:
    """Counting an emoji as two, which is the most that either service makes of it."""
    return len(text.encode("utf-16-le")) // 2


def _json_post(url: str, body: Json) -> Post:
    return Post(url, {"Content-Type": "application/json"}, json.dumps(body, ensure_ascii=False).encode())
