import json

from bot.core import FairShoe, deal, limit_move, step, to_record
from bot.core.proof import to_proof


def dealt(number, gone):
    secret = bytes([number]) * 32
    state = deal([10], FairShoe(secret, ["1"], gone=gone))
    while not state.finished:
        state, _ = step(state, limit_move(state, 16))
    return {"id": str(number), **to_record(state), "proof": to_proof(secret, ["1"], "7", gone)}


def test_a_round_must_go_on_from_the_earlier_ones_of_its_shoe(cli):
    first = dealt(1, [])
    honest, cheat = dealt(2, first["cards"]), dealt(3, first["cards"][:-1])
    assert cli("verify", stdin=json.dumps(cheat)).status == 0
    ran = cli("verify", stdin="\n".join(map(json.dumps, (first, cheat, honest))))
    failure, counts = ran.out.splitlines()
    assert failure.startswith("Round 3 (line 2) fails.") and '"gone"' in failure
    assert (ran.status, counts) == (1, "2 proved, 0 with no proof, 1 failed.")


def test_a_shoes_fields_are_read_in_any_letter_case(cli):
    line = json.dumps(dealt(2, dealt(1, [])["cards"])).replace("shoe", "Shoe").replace("gone", "GONE")
    assert cli("verify", stdin=line).out == "1 proved, 0 with no proof, 0 failed.\n"
