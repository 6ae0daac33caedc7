from fieldnote.common.runtime.objects import ObjectStore, permanent_key
from fieldnote.gateway.erasure.editing import whole_files


def test_a_turn_that_picked_one_compartment_does_not_take_the_file_of_them_all(tmp_path):
    picked, _ = ObjectStore(tmp_path).keep_all([b"one outline", b"another"])
    raster = permanent_key("a" * 64)
    assert whole_files({"region": {"file": picked}, "results": [{"raster": raster}]}) == {raster}


def test_a_key_among_a_users_words_is_no_file_of_theirs():
    key = permanent_key("a" * 64)
    assert whole_files({"text": f'What is {key}, or "{key}"?'}) == set()
