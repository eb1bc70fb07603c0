"""The list of lessons, and the presses that lead to the board."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.services.guests import player_for
from lessons.queries import course_for, courses_for, find_lesson
from lessons.services import start_lesson


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "lessons/index.html", {"courses": courses_for(request.user.pk)})


@require_POST
def carry_on(request: HttpRequest, game: str) -> HttpResponse:
    row = course_for(request.user.pk, game).next_after()
    if row is None:
        return redirect(f"{reverse('lessons:index')}#{game}")
    return redirect(start_lesson(player_for(request), game, row.lesson, resume=True))


@require_POST
def start(request: HttpRequest, game: str, lesson: str) -> HttpResponse:
    found = find_lesson(game, lesson)
    return redirect(start_lesson(player_for(request), game, found))
