from tests.lerth.world import Game, Loaded, army


def test_ruling_1_a_nation_starts_with_50_gold_and_nothing_else():
    assert Game().sheet("Jorg", "gold", "food", "lumber", "military") == (50, 0, 0, 0)
    assert Game(options={"start_gold": 0}).sheet("Jorg", "gold") == 0


def test_ruling_2_hork_starts_with_a_farm_and_a_soldier_for_free():
    game = Game()
    assert game.sheet("Hork", "gold", "civilians", "idle", "military") == (50, 17_000, 15_000, 1000)
    assert game.places("Hork") == ["O-6"]
    assert game.play().sheet("Hork", "food") == 1


def test_ruling_3_buildings_yield_from_the_next_round():
    game = Game().play(Lara="build farm capital; build yard capital; build mine capital")
    assert game.sheet("Lara", "gold", "food", "lumber") == (25, 0, 0)
    assert game.play().sheet("Lara", "gold", "food", "lumber") == (40, 2, 2)


def test_ruling_3_every_fourth_skaven_building_waits_a_round_more():
    game = Game(Rats={"gold": 80}).play(Rats="build 3 farm capital")
    assert game["Rats"].owns("farm") == 3
    assert game.play(Rats="build 5 farm capital")["Rats"].owns("farm") == 6
    assert game.play()["Rats"].owns("farm") == 8


def test_skaven_grow_by_15_percent_and_soldiers_not_at_all():
    assert Game(Rats=army("5 soldier")).play().sheet("Rats", "civilians") == 23_000


def test_ruling_4_sites_are_owned_uncontested_land():
    game = Game(Hal=army("soldier H-12"), Hillva=army("soldier H-12"))
    game.play(Hal="build mine H-12; build mine K-11; build mine E-12; found H-12")
    contested = "H-12 is contested at the start of the round, before any battle."
    assert game.skipped == f"{contested} K-11 is not your land. E-12 is sea. {contested}"
    assert game["Hal"].gold == 55


def test_ruling_4_balanced_allows_two_buildings_a_sector():
    game = Game("balanced").play(Hal="build farm G-12; build 3 mine G-12; build mine H-12")
    assert game["Hal"].buildings == {"G-12": {"farm": 1, "mine": 1}, "H-12": {"mine": 1}}
    assert "Only 1 of 3" in game.skipped


def test_orders_are_paid_as_written_from_the_opening_stock():
    game = Game(Lara={"buildings": ["5 mine"]})
    game.play(Lara="research armor; recruit knight; build 2 farm capital")
    assert (game["Lara"].research, game["Lara"].units) == (["armor"], [])
    assert game["Lara"].owns("farm") == 1
    assert "It takes 30 gold, and you have 10." in game.skipped


def test_ruling_5_ordering_reserves_workers_and_demolition_frees_them():
    game = Game(Hal={"buildings": ["farm"], "idle": 2500})
    game.play(Hal="build mine capital; recruit soldier; demolish farm capital; recruit 2 archer")
    assert [unit.kind for unit in game["Hal"].units] == ["archer", "archer"]
    assert game["Hal"].buildings == {"G-12": {"mine": 1}}


def test_ruling_5_too_few_workers_staff_farms_then_mines_then_yards():
    game = Game(Hal={"buildings": ["yard", "2 mine", "farm"], "civilians": 5000}).play()
    assert game.sheet("Hal", "gold", "food", "lumber", "idle") == (65, 2, 0, 0)


def test_ruling_6_a_new_city_costs_50_pays_from_next_round_and_is_no_capital():
    game = Game(Hal={"gold": 150}).play(Hal="found H-12; found H-12; found capital")
    assert game.sheet("Hal", "gold", "idle") == (105, 33_000)
    assert game.play()["Hal"].gold == 115
    assert game.state.capitals_of("Hal") == ["G-12"]
    assert Game(options={"city_cost": 20}).play(Hal="found H-12")["Hal"].gold == 35


def test_ruling_7_recruits_need_a_city_eat_at_once_and_move_next_round():
    game = Game(Hal={"food": 5}).play(Hal="recruit soldier H-12; recruit soldier; move G-12 H-12")
    assert "no city in H-12" in game.skipped
    assert (game.places("Hal"), game["Hal"].food) == (["G-12"], 4)
    assert game.play().places("Hal") == ["H-12"]


def test_ruling_7_recruits_fight_at_once():
    game = Game(Hillva=army("archer H-12"))
    game.play(Loaded([10, 10, 1, 10]), Hillva="move H-12 G-12", Hal="recruit soldier")
    assert not game["Hillva"].units


def test_ruling_7_disbanding_returns_the_people():
    game = Game(Hal=army("2 soldier")).play(Hal="disband U1")
    assert game.sheet("Hal", "civilians", "military") == (34_100, 1000)


def test_troops_may_be_ordered_by_the_head_as_the_rulebook_counts_them():
    game = Game().play(Hal="recruit 2,000 soldiers; recruit 1500 archers")
    assert game.sheet("Hal", "military", "gold") == (2000, 35)
    assert "order whole units" in game.skipped


def test_ruling_8_wizards_are_unlimited_but_balanced_allows_two_a_capital():
    def wizards(preset, **fields):
        game = Game(preset, Hal={"gold": 500, **fields})
        return len(game.play(Hal="recruit 1 wizard G-12; recruit 8 wizard G-12")["Hal"].units)

    assert [wizards(None), wizards("balanced"), wizards("balanced", sectors=["G-8"])] == [9, 2, 4]


def test_ruling_9_each_research_is_bought_once():
    game = Game(Lara={"gold": 100}).play(Lara="research farming; research farming")
    assert game.play(Lara="research farming")["Lara"].gold == 90
    assert game["Lara"].research == ["farming"]


def test_ruling_9_mining_applies_before_the_dwarves_doubling():
    start = {"buildings": ["mine", "farm", "yard"], "research": ["mining", "farming", "saws"]}
    assert Game(Hillva=start).play().sheet("Hillva", "gold", "food", "lumber") == (85, 3, 3)


def test_ruling_19_the_oldest_are_supplied_and_the_rest_lose_1_hp():
    game = Game(Hal=army("soldier", "wizard", "archer", "galleon E-12", food=1, lumber=0)).play()
    assert game.hp("Hal") == [3, 4, 1, 1]
    assert game.play().hp("Hal") == [2, 4]


def test_ruling_20_healing_costs_1_gold_an_hp_at_any_time():
    game = Game(Hal=army("knight", food=0), Hillva=army("soldier G-12")).wait(2)
    assert game.play(Hal="heal U1").hp("Hal") == [3]
    assert game["Hal"].gold == 63


def test_ruling_20_balanced_heals_neither_the_unsupplied_nor_the_contested():
    hungry = Game("balanced", Hal=army("knight", food=0)).play().play(Hal="heal all")
    engaged = Game("balanced", Hal=army("knight"), Hillva=army("soldier G-12"))
    engaged.play(Loaded([1, 10])).play(Hal="heal U1")
    assert hungry.hp("Hal") == engaged.hp("Hal") == [2]
    assert "Still hurt: U1" in hungry.skipped and "Still hurt: U1" in engaged.skipped


def test_ruling_26_heal_all_stands_until_it_is_stopped():
    game = Game(Hal=army("knight", food=0)).play(Hal="heal all").wait(5)
    assert game.hp("Hal") == [3]
    assert game.play(Hal="stop healing").hp("Hal") == [2]


def test_ruling_22_a_carrier_infects_even_if_it_is_then_killed():
    game = Game(Hal=army("2 knight H-12"), Hork=army("soldier H-12")).play(Loaded([1, 10, 1, 10]))
    assert not game["Hork"].units
    assert game.sheet("Hal", "civilians") == 30_000
    assert game.play().sheet("Hal", "civilians") == 28_500


def test_ruling_22_ships_offshore_carry_no_plague_and_the_undead_catch_none():
    game = Game(Hork=army("galleon E-12", "soldier O-6")).play()
    assert not any(nation.plague for nation in game.state.nations.values())


def test_ruling_23_a_lapse_pauses_the_count_and_the_treatment_resumes_by_itself():
    game = Game(Hal={"plague": 2, "gold": 10, "food": 9}).play(Hal="treat; treat")
    assert (game["Hal"].plague.payments, game["Hal"].civilians) == (3, 30_000)
    assert (game.play()["Hal"].plague.payments, game["Hal"].civilians) == (3, 28_500)
    assert (game.play()["Hal"].plague.payments, game["Hal"].civilians) == (4, 29_925)


def test_treatment_can_be_stopped_and_is_not_sold_to_the_healthy():
    game = Game(Hal={"plague": True, "food": 9}).play(Hal="treat", Jorg="treat")
    assert game.skipped == "You do not have the plague."
    assert game.play(Hal="stop treating")["Hal"].plague.payments == 1
