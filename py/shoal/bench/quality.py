"""Groups and the Map against the classes that people gave, on each labelled corpus."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.neighbors import NearestNeighbors
from sklearn.svm import LinearSVC

from shoal.bench.frame import Bench
from shoal.bench.inputs import Inventor, LabelledLink, bookmark_file
from shoal.language.scripts import CJK
from shoal.site.driver import Driver

NEIGHBOURS = 10


def alone(bench: Bench) -> None:
    for name, links in (bench.corpora() or {"invented": Inventor().links(2000)}).items():
        labels = np.array([link.label for link in links])
        with bench.page() as driver:
            driver.add(bookmark_file(links))
            items = _in_order(driver, links)
        topics = ("/".join(item["group"][: item.get("areas", 0) + 1]) for item in items)
        groups = [topic or f"\n{n}" for n, topic in enumerate(topics)]
        codes = np.unique(groups, return_inverse=True)[1]
        bench.record(f"{name}: groups, AMI", adjusted_mutual_info_score(labels, codes), "")
        places = [(item["card"]["x"], item["card"]["y"]) for item in items]
        nearest = NearestNeighbors(n_neighbors=NEIGHBOURS).fit(places).kneighbors()[1]
        bench.record(f"{name}: map, neighbours alike", np.mean(labels == labels[nearest].T), "")
        _keep_my_folders(bench, name, links)


def _keep_my_folders(bench: Bench, name: str, links: list[LabelledLink]) -> None:
    """Every other link is filed by its class, under a name that says nothing of it."""
    folders = {label: f"F{n}" for n, label in enumerate(sorted({link.label for link in links}))}
    filed = [replace(link, folder=folders[link.label]) for link in links[::2]]
    loose = links[1::2]
    right = np.array([folders[link.label] for link in loose])
    with bench.page() as driver:
        driver.add(bookmark_file(filed + loose))
        ours = ["".join(item["group"][:1]) for item in _in_order(driver, loose)]
    weigher = TfidfVectorizer(sublinear_tf=True, analyzer=_terms)
    machine = LinearSVC().fit(weigher.fit_transform(map(_text, filed)), [f.folder for f in filed])
    theirs = machine.predict(weigher.transform(map(_text, loose)))
    bench.record(f"{name}: keep my folders, filed right", 100 * np.mean(right == ours), "%")
    bench.record(f"{name}: linear SVM on tf-idf, filed right", 100 * np.mean(right == theirs), "%")


def _terms(text: str) -> list[str]:
    """Words; for Chinese and Japanese, which have no spaces, characters and their pairs."""
    words = re.findall(rf"[{CJK}]|[^\W{CJK}]{{2,}}", text.lower())
    return words + re.findall(rf"(?=([{CJK}]{{2}}))", text)


def _text(link: LabelledLink) -> str:
    return f"{link.title} {link.text} {link.url}"


def _in_order(driver: Driver, links: list[LabelledLink]) -> list[dict[str, Any]]:
    by_url = {item["url"]: item for item in driver.items()}
    return [by_url[link.url] for link in links]
