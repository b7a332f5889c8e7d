//! The pace of a change.

use runegrid_core::{Curve, Ease};

const CURVES: [Curve; 8] = [
    Curve::Sine,
    Curve::Quad,
    Curve::Cubic,
    Curve::Circle,
    Curve::Expo,
    Curve::Back,
    Curve::Elastic,
    Curve::Bounce,
];

fn all_eases() -> Vec<Ease> {
    let mut eases = vec![Ease::Linear];
    for curve in CURVES {
        eases.extend([Ease::In(curve), Ease::Out(curve), Ease::InOut(curve), Ease::OutIn(curve)]);
    }
    eases
}

#[test]
fn each_ease_is_exactly_0_and_1_at_its_ends_and_beyond() {
    for ease in all_eases() {
        let amounts = [-1.0, 0.0, 1.0, 2.0].map(|progress| ease.at(progress));
        assert_eq!(amounts, [0.0, 0.0, 1.0, 1.0], "{ease:?}");
    }
}

#[test]
fn no_ease_jumps_at_either_end() {
    for ease in all_eases() {
        for progress in [0.0001, 0.9999] {
            let amount = ease.at(progress);
            assert!((amount - progress).abs() < 0.02, "{ease:?} is {amount} at {progress}");
        }
    }
}

#[test]
fn an_ease_of_two_halves_is_halfway_at_half_time() {
    for curve in CURVES {
        assert_eq!(Ease::InOut(curve).at(0.5), 0.5, "{curve:?}");
        assert_eq!(Ease::OutIn(curve).at(0.5), 0.5, "{curve:?}");
    }
}
