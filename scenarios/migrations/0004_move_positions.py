from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scenarios", "0003_leases_and_positions")]

    operations = [
        migrations.RunSQL(
            "INSERT INTO scenarios_earlierposition (game_id, number, text) "
            """SELECT game_id, number, "before" FROM scenarios_move """
            """WHERE "before" != '' AND number IS NOT NULL""",
            """UPDATE scenarios_move SET "before" = COALESCE((SELECT text """
            "FROM scenarios_earlierposition p WHERE p.game_id = scenarios_move.game_id "
            "AND p.number = scenarios_move.number), '')",
        ),
        migrations.RemoveField(model_name="move", name="before"),
        migrations.RemoveIndex(model_name="move", name="scenarios_m_game_id_953ac4_idx"),
        migrations.AddIndex(
            model_name="logline", index=models.Index(fields=["game", "id"], name="lines_in_order")
        ),
        migrations.AddIndex(
            model_name="logline",
            index=models.Index(fields=["game", "move_number"], name="lines_of_move"),
        ),
        migrations.AlterField(
            model_name="logline",
            name="game",
            field=models.ForeignKey(
                db_index=False, on_delete=models.CASCADE, related_name="lines", to="scenarios.game"
            ),
        ),
    ]
