def advice(out):
    return [line.partition("> ")[2] for line in out.splitlines() if "> " in line]


def test_the_solver_responds_to_each_typed_move(run):
    status, out, _ = run("solve 3KK A --play", typed="\n")
    assert (status, advice(out)) == (0, ["landlord plays KK", "landlord plays 3"])
    assert "What does down play? [pass]" in out
    assert out.endswith("landlord went out.\n")


def test_an_illegal_move_is_explained_and_undo_takes_a_move_back(run):
    typed = "undo\n?\nAA\n22\nundo\np\nquit\n"
    status, out, _ = run("solve 346T222 679TTK --turn down --play", typed=typed)
    assert status == 0
    for words in ("nothing to take back", "landlord is short of AA", "Taken back"):
        assert words in out
    assert advice(out)[:2] == ["down plays 10 10", "down passes"]
    assert advice(out)[2].startswith("down plays")


def test_a_lost_position_is_played_until_the_other_side_makes_a_mistake(run):
    out = run("solve 3K 4A --play --lang zh", typed="不出\n")[1]
    assert advice(out) == ["地主出3", "地主出K"]
    assert out.index("赢不了") < out.index("地主必胜") < out.index("地主出完了")


def test_the_other_side_is_not_called_you(run):
    assert (
        "down leads, and cannot pass"
        in run("solve 3 44 5 --last 6 --passes 1 --play", typed="p\n")[1]
    )


def test_the_solver_plays_both_peasants(run):
    out = run("solve 45 3K 6 --turn down --play", typed="4\n")[1]
    assert advice(out) == ["down plays 3", "up plays 6"]
    assert "What does" not in out


def test_the_commands_take_the_handicap_of_their_rules(run):
    solve = "solve 7K 56 --turn down --rules two_player"
    assert run(solve)[1].startswith("down wins")
    assert run(f"{solve} --handicap 0")[1].startswith("down loses")
    hints = "moves 55559 --last 8 --hints --rules two_player"
    assert run(hints)[1].startswith("5555")
    assert run(f"{hints} --handicap 0")[1].startswith("9")
    assert "wild_ranks=1" in run("moves 55 --hints --rules wild --wild 79")[2]
