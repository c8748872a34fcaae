import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_events"),
        ("scenarios", "0002_practice"),
    ]

    operations = [
        migrations.CreateModel(
            name="Ending",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="ending",
                        serialize=False,
                        to="scenarios.game",
                    ),
                ),
                ("scenario", models.CharField(max_length=40)),
                ("ended_at", models.DateTimeField(db_index=True)),
                ("headline", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Placing",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="placing",
                        serialize=False,
                        to="scenarios.seat",
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("won", "Won"),
                            ("drew", "Drew"),
                            ("lost", "Lost"),
                            ("played", "Played"),
                            ("no result", "No Result"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "ending",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="placings",
                        to="campaigns.ending",
                    ),
                ),
            ],
        ),
    ]
