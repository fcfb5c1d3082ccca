"""A user's files and downloads, through the real workflow."""

from project import Project


def test_bad_datasets_end_with_their_causes_while_the_others_finish(tmp_path, server):
    (tmp_path / "short.csv").write_text("x,y\n" + "1,a\n2,b\n" * 6)
    datasets = [
        {"name": "toy", "openml": 900_001},
        {"name": "lost", "openml": 404_404},
        {"name": "short", "path": "short.csv"},
    ]
    project = Project(tmp_path, datasets=datasets, openml_server=server.url)
    targets = [f"results/runs/main/{dataset['name']}/models.npz" for dataset in datasets]
    lines = project.run(*targets, succeeds=False).splitlines()
    ending = "\n".join(lines[-2:])
    assert sum("The other jobs go on" in line for line in lines) == 2
    assert "Error: dataset lost: OpenML id 404404 is unknown" in ending
    assert "Error: dataset short: it has 12 rows" in ending
    assert (tmp_path / targets[0]).exists()
