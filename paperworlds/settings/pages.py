"""Templates, static files and signing in."""

from paperworlds.settings.environment import ASSETS_DIR
from paperworlds.settings.security import RATE_LIMITS

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.views.context.mail",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

# Files are served from where they lie, so there is no collectstatic step.
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_USE_MANIFEST = False

# Every session stores this path, so moving the class would sign everyone out, and guests for good.
AUTHENTICATION_BACKENDS = ["accounts.backend.LimitedBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "lobby:index"
# Counted from the last visit. A guest has no password, so the cookie is all that ties them to their teams.
SESSION_COOKIE_AGE = 180 * 24 * 3600
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"max_similarity": 1},
    },
]

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "login": "accounts.forms.LoginForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
}
# Django's links die when the address changes. allauth's would also copy each address into a list of its own.
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "django.contrib.auth.tokens.PasswordResetTokenGenerator"
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_SESSION_REMEMBER = True
# An address is only somewhere to send mail. It identifies nobody, so a family may share one.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
# A guest is signed in, and must still reach the pages for signing in and up.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
# core.rate_limits counts sign-ups, sign-ins and wrong passwords. allauth keeps its limits on changes and resets.
ACCOUNT_RATE_LIMITS = {"signup": None, "login": None, "login_failed": None} if RATE_LIMITS else False
