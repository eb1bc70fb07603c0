from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def forget_old_addresses(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Asking for a password reset used to copy the address into allauth's list, where it outlived any change."""
    apps.get_model("account", "EmailAddress").objects.using(schema_editor.connection.alias).all().delete()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_queued_mail"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]

    operations = [migrations.RunPython(forget_old_addresses, migrations.RunPython.noop)]
