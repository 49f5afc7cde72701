"""The many ways to say yes, and to ask for what only the judge can work out."""

import pytest

from pbp.reading import Answer, Tone, Wish
from tests.reading.aster import read, taken

SOFT, APPROVING = Answer(True, tone=Tone.SOFT), Answer(True, tone=Tone.APPROVING)
ANSWERS = {
    Answer(True): """yes I did|I did|yes, that's what I meant|ok yes|oh yes|Thanks, yes|yesssss
        |yes 10char|yes..........|Yes yes yes yes|yes please and thank you|yes xxxxxxxxxx|yes 👍
        |Yes - this forum needs twenty characters|Yes. (Post too short otherwise.)|Hi, yes please
        |Yes. But you missed the farms|Yes, go ahead and attack""",
    SOFT: "ok|k|OK thanks!|sure thing|👍🏽|+1|go ahead|all of them|Hi judge,\n\nok\n\nThanks,\nAnn",
    APPROVING: "Looks right, go ahead|looks good to me|perfect, thanks|All good, carry on",
    Answer(True, count=3): "yes to all three|yes to all 3",
    Answer(True, (1, 2, 3), tone=Tone.SOFT): "1, 2 & 3|1-3|the first, second and third",
    Answer(True, (1,), (2,)): "1. yes\n2. no|yes to 1. no to 2|1 yes, 2 no",
    Answer(True, but=(2,), sweeping=True): "all but 2",
    Answer(True, but=(2,)): "yes except 2|yes but not the second one|Yes. No to 2.",
    Answer(True, ("the farms",), ("the boat",)): "yes to the farms, no to the boat",
    Answer(False): "no thanks|no to both",
    Answer(False, sweeping=True): "neither|none of them",
    None: """Ok here goes. We build two farms.|Ok, the chief said, and left.|ok\nbuild 2 farms
        |ok and then the chief rode off|Sure, if Brine agrees|yes and no|Good morning|Ok?
        |Go ahead and attack me by swimming, Dusk.|Yes, my lord, said the scout.|yes to the king
        |Yes, attack me if you dare|✅ gather|Ok. What does a farm cost?""",
}
REQUESTS = {
    Wish.READY: "no need to wait|OK, no need to wait for me|I'm done|you can close the round",
    Wish.WAIT: "I'll post tonight|wait for me|Don't close the round yet|I need more time",
    Wish.REPEAT: "Same as last turn|same again|same tactics again|repeat my last orders|ditto",
    Wish.SUGGESTED: "I'll go with your suggestions|do as you suggest|the suggested orders are fine",
    Wish.PUT_BACK: "put them back|bring back the farms|I didn't mean to drop those|restore them",
    Wish.UNDO: "undo|undo that please|change it back",
    Wish.RETRACT: "scratch that|never mind|ignore my last mail",
    Wish.CLEAR: "start over|forget everything I said",
    Wish.DROP: "get rid of the boat|not the boat|cancel the second one",
    Wish.SET: "make that 4|make it four, not 3|no, make it 4|I meant 4|bump it up to 4|4 not 3",
    Wish.MORE: "one more|add two more|another one",
    Wish.FEWER: "one less farm|two fewer|take one off|remove 2 of them|reduce the farms by 1",
    Wish.SWAP: "replace the farms with 2 statues|change them to boats|statues not farms",
    Wish.STANDING: "From now on, gather|always gather|keep gathering every turn",
    Wish.STOP_STANDING: "don't gather every round|cancel my standing orders|stop gathering",
    None: """The barkeep nods. Same again.|"Same again," he said.|Next turn:\nsame again
        |Same again, barkeep!|Wait for me, my love.|One more, said the smith.
        |Is it the same as last round?|We double the guard.|Put the sword back.|one more night
        |Build 2 farms. Wait, no, make it 3.|Backstory: we live by one rule\nundo""",
}


def pairs(table):
    return [(text.strip(), key) for key, texts in table.items() for text in texts.split("|")]


@pytest.mark.parametrize(("post", "answer"), pairs(ANSWERS))
def test_an_answer(post, answer):
    assert read(post).answer == answer


@pytest.mark.parametrize(("post", "wish"), pairs(REQUESTS))
def test_a_request(post, wish):
    assert [request.wish for request in read(post).requests] == ([wish] if wish else [])


def test_padding_takes_no_order_with_it():
    assert taken(read("yes. build 1111 farms")) == ["build 1111 farm"]
    assert read("yes - build a bridge long enough").questions


def test_a_request_that_is_put_as_a_question_is_no_inquiry():
    assert read("Could you make that 4?").inquiries == []
