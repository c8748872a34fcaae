from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scenarios", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="practice",
            field=models.BooleanField(
                default=False, help_text="Against bots; it counts for nothing."
            ),
        ),
    ]
