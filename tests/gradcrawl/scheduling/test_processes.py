from rich.progress import Progress

from gradcrawl.scheduling.processes import crawl_all


def test_in_a_terminal_progress_goes_to_the_crawls_row_and_messages_above_it(home, tmp_path, monkeypatch, capsys):
    rows = []
    monkeypatch.setenv("TTY_INTERACTIVE", "1")
    monkeypatch.setattr(Progress, "update", lambda _board, _row, description: rows.append(description))
    (file := tmp_path / "ratings.csv").write_text("employer,rating\nHexwell,4\nQuillon,3\n")
    arguments = {"rating_table": ["-a", f"source={file}", "-s", "PROGRESS_INTERVAL=0"]}
    assert crawl_all(home, arguments, at_once=1) == []
    assert rows == ["rating_table: starting", "rating_table: 2 records so far"]
    told = capsys.readouterr().err
    assert "rating_table: read 2, stored 2" in told and "so far" not in told
