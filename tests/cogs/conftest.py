"""The commands' tests on PostgreSQL as well. All of them take minutes more, so that needs `pytest --all-postgres`."""

# Between them, these use nearly every statement that the others do.
ALWAYS_ON_POSTGRES = {
    "test_a_new_season_gives_the_forgotten_their_chips_too",
    "test_a_new_season_posts_the_last_ones_podium_in_public",
    "test_a_form_saves_its_good_values_and_names_every_bad_one",
    "test_one_players_reset_waits_for_their_shared_round",
    "test_an_import_previews_then_sets_balances_once_as_nobodys_winnings",
    "test_a_bad_or_cancelled_or_expired_import_changes_nothing",
    "test_undealt_stakes_go_back_before_a_balance_is_set",
    "test_results_after_confirm_add_to_a_balance_that_no_step_has_reached",
    "test_a_server_keeps_one_preview",
    "test_a_bar_finishes_open_hands_keeps_the_chips_and_outlasts_forget",
    "test_a_hand_from_deal_to_result",
    "test_a_solo_hand_goes_on_beside_the_table",
    "test_a_restart_keeps_seats_and_gives_the_full_time_again",
    "test_a_mistake_after_a_hit_is_drilled_with_three_cards",
    "test_a_review_cannot_be_read_as_the_hints_advice",
    "test_each_round_is_dealt_from_the_secret_promised_before_it",
    "test_free_automatic_hands_score_but_do_not_rank",
    "test_forget_gives_no_second_try",
    "test_buy_ins_need_an_admin_and_chips_and_come_back_on_withdrawing",
    "test_its_records_are_exported_on_request_and_replay_and_verify",
    "test_the_charts_move_is_right_on_a_lasting_shoe_that_was_just_shuffled",
}


def pytest_generate_tests(metafunc):
    test = metafunc.definition
    wanted = metafunc.config.getoption("all_postgres") or test.name in ALWAYS_ON_POSTGRES
    if wanted and "database" in metafunc.fixturenames and not test.get_closest_marker("sqlite_only"):
        metafunc.parametrize("database", ["sqlite", "postgres"], indirect=True)
