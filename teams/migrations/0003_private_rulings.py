import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("teams", "0002_loadout_mark"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="equipment",
            options={"ordering": ["pk"], "verbose_name_plural": "equipment"},
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="circuit",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="teams.circuit",
            ),
        ),
        migrations.AlterField(
            model_name="ledgerentry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("start", "Starting money"),
                    ("purchase", "Purchase"),
                    ("return", "Return"),
                    ("winnings", "Winnings"),
                    ("loss", "Loss"),
                    ("grant", "Loser's grant"),
                    ("purse", "Purse"),
                    ("fine", "Fine"),
                    ("award", "Organiser's grant"),
                    ("correction", "Correction"),
                    ("private", "Private"),
                ],
                max_length=12,
            ),
        ),
    ]
