from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_admin_link")]

    operations = [
        migrations.CreateModel(
            name="StoppedAddress",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
            ],
        ),
    ]
