//! Laws of drawings, clicks and routes, which let a viewer do without code for any one game.

use hotbout_rules::{
    Game, Rng, Seat, Status,
    drawing::{Drawing, Point, Shape},
};

fn near(a: Point, b: Point) -> bool {
    (a[0] - b[0]).hypot(a[1] - b[1]) < 0.001
}

fn has_piece(drawing: &Drawing, point: Point) -> bool {
    drawing.shapes.iter().any(|shape| matches!(*shape, Shape::Piece { at, .. } if near(at, point)))
}

law! {
    fn every_shape_is_inside_its_drawing<G>(_, game) {
        for drawing in [game.draw(None), game.draw(Some(Seat(1)))] {
            for [x, y] in drawing.shapes.iter().filter_map(Shape::centre) {
                assert!(x > 0.0 && x < drawing.width && y > 0.0 && y < drawing.height, "{game}");
            }
        }
    }
}

law! {
    fn a_seats_drawing_shows_only_what_its_view_holds<G>(_, game) {
        let sample = G::sample(&game.view(Seat(1)), &mut Rng::new(3));
        assert_eq!(sample.draw(Some(Seat(1))), game.draw(Some(Seat(1))));
    }
}

law! {
    fn clicks_land_on_shapes_and_pick_out_one_move<G>(_, game) {
        let Status::ToMove(seat) = game.status() else { return };
        let drawing = game.draw(Some(seat));
        let solid = drawing.shapes.iter().filter(|shape| !matches!(shape, Shape::Label { .. }));
        let bits = |point: Point| point.map(f32::to_bits);
        let centres: std::collections::HashSet<_> = solid.filter_map(Shape::centre).map(bits).collect();
        let ways = game.legal_moves().into_iter().flat_map(|step| game.clicks(step));
        let mut ways: Vec<Vec<_>> = ways.map(|way| way.into_iter().map(bits).collect()).collect();
        assert!(ways.iter().all(|way| !way.is_empty()));
        assert!(ways.iter().flatten().all(|point| centres.contains(point)), "{game}");
        ways.sort();
        assert!(ways.windows(2).all(|pair| !pair[1].starts_with(&pair[0])), "{game}");
    }
}

law! {
    fn moves_are_all_clicks_or_all_buttons<G>(_, game) {
        let moves = game.legal_moves();
        let buttons = moves.iter().filter(|&&step| game.clicks(step).is_empty()).count();
        assert!(buttons == 0 || buttons == moves.len(), "{game}");
    }
}

law! {
    fn a_route_leads_from_a_piece_to_a_piece<G>(_, game) {
        for step in game.legal_moves().into_iter().take(2) {
            for route in game.routes(step) {
                assert!(has_piece(&game.draw(None), route[0]), "{step} in {game}");
                assert!(has_piece(&game.after(step).draw(None), route[route.len() - 1]));
            }
        }
    }
}

law! {
    fn a_secret_move_leaves_no_trace_in_the_view<G>(_, game) {
        let moves = game.legal_moves();
        for seat in Seat::all(game.seats()) {
            let secret = moves.iter().filter(|&&step| !game.reveals(step, seat)).take(3);
            let views: Vec<_> = secret.map(|&step| game.after(step).view(seat).to_string()).collect();
            assert!(views.windows(2).all(|pair| pair[0] == pair[1]), "{game}");
        }
    }
}
