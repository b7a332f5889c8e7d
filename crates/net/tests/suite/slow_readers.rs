//! A player who stops reading.

use runegrid_net::*;

use crate::support::*;

const STEPS: usize = 1000;
const AIMS_PER_STEP: usize = 15;

/// Ada sends a note and many states, and a round passes.
fn send_step(rig: &mut Rig, step: usize) {
    for aim in 0..AIMS_PER_STEP {
        rig.send(ADA, To::All, &Aim(Some([step as f32, aim as f32])));
    }
    rig.send(ADA, To::All, &note(&step.to_string()));
    rig.run(1);
}

/// What Bo receives when he reads again, after Ada has sent every step.
fn received_after_a_stall() -> Vec<String> {
    let mut rig = Rig::new(&["Ada", "Bo"]);
    rig.players[BO].is_stalled = true;
    for step in 0..STEPS {
        send_step(&mut rig, step);
    }
    rig.players[BO].is_stalled = false;
    rig.take_incoming(BO)
}

fn is_aim(description: &str) -> bool {
    description.contains('[')
}

#[test]
fn a_stalled_reader_delays_nobody() {
    let mut rig = Rig::new(&["Ada", "Bo", "Cy"]);
    rig.players[CY].is_stalled = true;
    for step in 0..STEPS {
        send_step(&mut rig, step);
        let incoming = std::mem::take(&mut rig.players[BO].incoming);
        assert_eq!(incoming.len(), AIMS_PER_STEP + 1, "at step {step}");
    }
}

#[test]
fn a_stalled_reader_loses_no_event() {
    let mut notes = received_after_a_stall();
    notes.retain(|description| !is_aim(description));
    let expected: Vec<String> = (0..STEPS).map(|step| format!("from 10000: {step}")).collect();
    assert_eq!(notes, expected);
}

#[test]
fn a_stalled_reader_skips_to_the_latest_state() {
    let mut aims = received_after_a_stall();
    aims.retain(|description| is_aim(description));
    assert!(aims.len() < 4000, "{} of {} came", aims.len(), STEPS * AIMS_PER_STEP);
    assert_eq!(aims.last().unwrap(), "from 10000: [999.0, 14.0]");
}

/// Ada sends long notes to a stalled Bo until she receives something. Returns how many she sent.
fn overflow_bos_queue(rig: &mut Rig) -> usize {
    rig.players[BO].is_stalled = true;
    let mut count = 0;
    while rig.players[ADA].incoming.is_empty() {
        rig.send(ADA, To::All, &note(&"x".repeat(1200)));
        rig.run(1);
        count += 1;
    }
    count
}

#[test]
fn a_reader_that_stalls_past_its_queue_is_dropped() {
    let mut rig = Rig::new(&["Ada", "Bo"]);
    overflow_bos_queue(&mut rig);
    assert_eq!(rig.take_incoming(ADA), ["Bo is gone: packets were not read quickly enough"]);
}

#[test]
fn a_reader_that_is_dropped_is_told_why_after_all_that_was_queued() {
    let mut rig = Rig::new(&["Ada", "Bo"]);
    let sent = overflow_bos_queue(&mut rig);
    rig.players[BO].is_stalled = false;
    rig.run(30);

    let received = rig.take_incoming(BO);
    assert!(received.len() >= sent, "{} of {sent} came", received.len());
    assert_eq!(received.last().unwrap(), "disconnected: packets were not read quickly enough");
}
