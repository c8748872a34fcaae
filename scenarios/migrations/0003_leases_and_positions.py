import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scenarios", "0002_practice")]

    operations = [
        migrations.CreateModel(
            name="Lease",
            fields=[
                ("process", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("until", models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name="EarlierPosition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(help_text="The move that came after it.")),
                ("text", models.TextField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="positions",
                        to="scenarios.game",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["game", "number"], name="position_of_move")],
            },
        ),
    ]
