import random
from itertools import groupby

import pytest

from autograder.classroom.marking import similarity
from autograder.classroom.marking.similarity import similar_order

# Model-written: three ideas, each in three wordings.
ENGLISH = [
    ["The boundary does not move.", "the boundary doesn't move at all", "I think the boundary will not move"],
    ["Scores are multiplied by ten.", "All scores get multiplied by ten", "each score is multiplied by 10"],
    ["No idea, sorry.", "sorry, I have no idea", "NO IDEA"],
]
JAPANESE = [
    ["境界は動きません。", "境界は全く動かないと思います", "決定境界は動きません"],
    ["スコアが10倍になります。", "すべてのｽｺｱが１０倍になる", "スコアは10倍です"],
    ["わかりません。", "すみません、わかりませんでした", "よくわかりません"],
]


@pytest.mark.parametrize("ideas", [ENGLISH, JAPANESE, ENGLISH + JAPANESE], ids=["English", "Japanese", "mixed"])
def test_wordings_of_one_idea_come_together(ideas):
    answers = [(idea, text) for idea, wordings in enumerate(ideas) for text in wordings]
    random.Random(0).shuffle(answers)
    order = similar_order([text for _, text in answers])
    assert len(list(groupby(answers[position][0] for position in order))) == len(ideas)


@pytest.mark.parametrize("texts", [[], [""], ["", "a", "", "\ud800x", "same", "same", "😀"]])
def test_every_answer_comes_once_even_when_ordered_in_parts(texts, monkeypatch):
    monkeypatch.setattr(similarity, "MAX_COMPARED", 3)
    assert sorted(similar_order(texts)) == list(range(len(texts)))
