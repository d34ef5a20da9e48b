//! The heuristics, their judge, and the reader.

use hotbout_files::TextFile;
use hotbout_puzzles::{
    assessment::{Assessment, Overestimate},
    rush_hour::{judge::*, *},
};
use hotbout_rules::Rng;
use hotbout_search::path::Space;

fn judged(estimate: impl Fn(&Board) -> u32) -> Assessment {
    judge(|boards| Ok::<_, ()>(boards.iter().map(&estimate).collect())).unwrap()
}

fn read_text(text: &str) -> Result<String, String> {
    let puzzles = read(&TextFile { name: "f".into(), text: text.into() }, None);
    Ok(puzzles.map_err(|error| error.to_string())?.iter().map(|p| p.puzzle.to_string()).collect())
}

#[test]
fn bundled_heuristics_are_consistent_and_each_saves_nodes() {
    let expanded = |bundled: &BundledHeuristic| {
        let verdict =
            judge(|boards| Ok::<_, ()>(boards.iter().map(bundled.prepare(&boards[0])).collect()));
        let verdict = verdict.unwrap();
        assert!(verdict.admissible && verdict.consistent, "{bundled:?}");
        assert!(verdict.puzzles.iter().all(|found| found.moves.len() == found.shortest as usize));
        verdict.expanded
    };
    let counts: Vec<u64> = BundledHeuristic::ALL.iter().map(expanded).collect();
    assert!(counts[0] > counts[1].max(counts[3]) && counts[1] > counts[2], "{counts:?}");
}

#[test]
fn heuristics_never_overestimate_on_random_boards_with_walls_and_either_exit() {
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let size = 4 + rng.below(5) as u8;
        let walls = 1 << rng.below(4);
        let mut cars = Vec::new();
        for _ in 0..usize::from(size).pow(3) / 2 {
            let [row, column] = [(); 2].map(|()| rng.below(size.into()) as u8);
            cars.push(Car {
                row,
                column,
                length: 2 + rng.below(2) as u8,
                horizontal: rng.below(2) == 0,
            });
            cars.truncate(cars.len() - usize::from(Board::new(size, walls, &cars).is_err()));
        }
        let board = Board::new(size, walls, &cars).unwrap();
        assert_eq!(board.to_string().parse::<Board>().unwrap().cars(), board.cars());
        let space = Space::explore(&Jam(&board), 2000);
        for (space, bundled) in
            space.iter().flat_map(|s| BundledHeuristic::ALL.iter().map(move |b| (s, b)))
        {
            let estimate = bundled.prepare(&board);
            for (&at, &left) in space.states().iter().zip(space.distances()) {
                assert!(estimate(&board.placed(at)) <= left, "{bundled:?} {}", board.placed(at));
            }
        }
    }
}

#[test]
fn the_smallest_overestimate_is_found_with_a_solution_that_proves_it() {
    let verdict = judged(|b| if b.is_solved() { 0 } else { 1 + 2 * b.blockers().count() as u32 });
    assert!(!verdict.admissible && !verdict.consistent);
    let Overestimate { board, estimate, moves } = verdict.overestimate.unwrap();
    assert_eq!((estimate, moves.len()), (3, 2));
    let play = |board: Board, text: &String| {
        board.after(board.moves().into_iter().find(|&step| board.move_text(step) == *text).unwrap())
    };
    assert!(moves.iter().fold(board.parse().unwrap(), play).is_solved());
}

#[test]
fn admissibility_and_consistency_are_told_apart() {
    let patchy = judged(|b| u32::from(b.red().column == 0) * (1 + b.blockers().count() as u32));
    assert!(patchy.admissible && !patchy.consistent);
    assert_eq!(patchy.cliff.unwrap().estimates, [2, 0]);
    let never_zero = judged(|_| 1);
    assert!(!never_zero.consistent && never_zero.overestimate.unwrap().moves.is_empty());
}

#[test]
fn a_board_reads_alike_in_every_form() {
    let forms = [
        "ooBoAABoooooCCoo",
        "name,board,moves\nfirst,\"..B.AAB.....CC..\",2\n",
        "02 ooboaaboooooccoo 17",
        "OOBOAABOOOOOCCOO",
        "Level One\n..B.\nAAB. >\n\n....\nCC..\n",
        "# easy\n+---------+\n| . . B . |\n| X X B . |\n| . . . . |\n| C C . . |\n+---------+",
        "--B-\nAAB-\n----\nCC--\n",
        "----\n--B-\nRRB-\n----\nCC--\n----\n",
        "----\n..B.\nAAB.\n----\n....\nCC..\n----\n",
        "+----+\n|--B-|\n|AAB-|\n|----|\n|CC--|\n+----+",
        "..A.\nRRA.\n....\nCC..",
        "..A.XXA.....RR..",
        "..A.\nMMA. =>\n....\nRR..",
        "4x4\ncar,orientation,col,row,length\nA,V,3,1,2\nX,H,1,2,2\nC,H,1,4,2",
        "Easy\n4\n\"Row\";\"Column\";\"Size\";\"ID\";\"Direction\"\n1;0;2;r;h\n0;2;2;a;vertical\n3;0;2;c;h\n;;;;",
        "Jam-1\n4\n0 1 h 2\n2 0 V 2\n\n0 3 h 2\n.\n",
    ];
    for form in forms {
        assert_eq!(read_text(form).as_deref(), Ok("ooBoAABoooooCCoo"), "{form}");
    }
}

#[test]
fn a_table_that_fits_either_way_is_counted_so_that_the_red_car_faces_the_exit() {
    let table = |row| read_text(&format!("car,dir,col,row,len\nA,V,4,2,2\nX,H,1,{row},2")).unwrap();
    assert_eq!(table(3)[6..24], *"oooBooAAoBoooooooo");
    assert_eq!(table(2)[6..24], *"oooooooAAoBoooooBo");
}

#[test]
fn random_boards_read_back_from_a_grid_of_dashes_and_from_a_table() {
    for seed in 0..200 {
        let rng = &mut Rng::new(seed);
        let mut cars = vec![Car { row: 2, column: 0, length: 2, horizontal: true }];
        for _ in 0..rng.below(12) {
            let [row, column] = [(); 2].map(|()| rng.below(6) as u8);
            cars.push(Car { row, column, length: 2, horizontal: rng.below(2) == 0 });
            cars.truncate(cars.len() - usize::from(Board::new(6, 0, &cars).is_err()));
        }
        let board = Board::new(6, 0, &cars).unwrap().to_string();
        let dashes = board.replace('o', "-").replace('A', "R");
        let grid: String = (0..6).map(|row| format!("{}\n", &dashes[6 * row..][..6])).collect();
        assert_eq!(read_text(&grid).as_ref(), Ok(&board), "{grid}");
        let origin = rng.below(2) as u8;
        let mut table = "car,orientation,col,row,length\n".to_string();
        for (car, label) in cars.iter().zip("XBCDEFGHIJKL".chars()) {
            let direction = if car.horizontal { 'H' } else { 'V' };
            table +=
                &format!("{label},{direction},{},{},2\n", car.column + origin, car.row + origin);
        }
        match read_text(&table) {
            Ok(read) => assert_eq!(read, board, "{table}"),
            Err(error) => assert!(error.contains("from 0 or from 1"), "{table}{error}"),
        }
    }
}

#[test]
fn a_faulty_board_gets_its_line_and_cause() {
    let faults = [
        ("J\n6\n0 2 h 2\n1 1 v 3\n.", "f:4: this car overlaps the one on line 3"),
        ("J\n6\n5 2 h 2\n.", "f:3: car 1 must be at least 2 long and lie inside"),
        ("J\n6\n0 2 h 2\n1 1 q 3\n.", "f:4: \"1 1 q 3\" is no car"),
        ("J\n9\n0 2 h 2\n.", "f:2: a board has 2 to 8 cells"),
        ("..B.\nAAB.\n...B\n....", "f:3: the cells marked B are no car"),
        ("..B.\nAAB\n....\n....", "f:2: \"AAB\" is no row of 4"),
        ("\nooBoAABoooooCCooo", "f:2: 17 cells make no square"),
        ("....XXAA........", "f:1: is the red car X or A? Say which"),
        ("..B.DDB.....CC..", "f:1: is the red car D? Say which, as in --red D"),
        ("AAB.DDB.........", "f:1: is the red car D or A?"),
        ("aab.xxb.........", "f:1: is the red car X or A?"),
        ("AAQ.RRQ.........", "f:1: is the red car A or R?"),
        ("..B...B.....CC..", "f:1: there is no red car"),
        ("car,dir,x,y,len\nX,H,1,1,2", "f:1: rows and columns could count from 0 or from 1"),
        ("car,dir,x,y,len\nX,H,0,2,2\nB,V,1,1,2", "f:3: this car overlaps the one on line 2"),
        ("car,dir,x,y,len\nX,H,0,2,2\nB,V,6,1,2", "f:3: this car must be at least 2 long"),
        ("car,dir,x,y,len\nX,H,0,2,2\nx,V,4,1,2", "f:3: car X is on line 2 too"),
        ("car,dir,x,y,len\nX,H,0,2", "f:2: \"X,H,0,2\" is no car"),
        ("9x9\ncar,dir,x,y,len\nX,H,0,2,2", "f: a board has 2 to 8 cells"),
        ("", "f: there is no puzzle"),
    ];
    for (text, cause) in faults {
        let error = read_text(text).unwrap_err();
        assert!(error.starts_with(cause), "{error}");
    }
}
