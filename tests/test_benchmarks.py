"""The published figures. The benchmarks themselves are too slow to run here."""

from benchmarks import publish


def test_the_page_the_chart_and_the_readmes_show_the_saved_run():
    """If this fails, run `python -m benchmarks.publish`."""
    for path, text in publish.render().items():
        assert path.read_text(encoding="utf-8") == text
