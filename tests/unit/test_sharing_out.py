from hypothesis import given
from hypothesis import strategies as st

from autograder.classroom.marking.sheets import Answer, Sheet
from autograder.classroom.marking.split import share_out


def sheet(item, group_sizes):
    answers = [
        Answer(f"{twins}.{copy}", "", twins, [], None, None, "", "")
        for twins, size in enumerate(group_sizes)
        for copy in range(size)
    ]
    return Sheet("lesson", item, 2, "", "", "", [], {}, {}, answers)


@given(st.lists(st.lists(st.integers(1, 3), max_size=6), max_size=3), st.integers(1, 5))
def test_each_answer_goes_to_one_assistant_with_its_twins_and_shares_are_even(questions, assistants):
    sheets = [sheet(str(number), sizes) for number, sizes in enumerate(questions)]
    shares = share_out(sheets, assistants)
    given_out = [(part.item, answer.person) for share in shares for part in share for answer in part.answers]
    assert given_out == [(whole.item, answer.person) for whole in sheets for answer in whole.answers]
    groups = [{(part.item, answer.twins) for part in share for answer in part.answers} for share in shares]
    sizes = [len(its) for its in groups]
    assert sum(sizes) == sum(map(len, questions)) and len(shares) == min(assistants, sum(sizes))
    assert max(sizes, default=0) - min(sizes, default=0) <= 1


def test_two_assistants_take_one_question_each():
    shares = share_out([sheet("first", [1, 1, 1]), sheet("second", [1, 1, 1])], 2)
    assert [[part.item for part in share] for share in shares] == [["first"], ["second"]]
