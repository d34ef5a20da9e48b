//! Arc consistency for all-different, by Régin's method: a value stays if some matching of
//! variables to distinct values uses it.

use super::Domain;

/// For each value, the place in the scope of the variable that holds it.
type Holders = [Option<u8>; Domain::CAPACITY];

/// Narrows each domain to its supported values. If no matching exists, one domain is emptied.
pub fn narrow(domains: &mut [Domain]) {
    let mut holders = [None; Domain::CAPACITY];
    for place in 0..domains.len() {
        if !augment(place, domains, &mut holders, &mut Domain::default()) {
            domains[place] = Domain::default();
            return;
        }
    }
    let held: Domain = (0..Domain::CAPACITY).filter(|&value| holders[value].is_some()).collect();
    let holder = |value: usize| usize::from(holders[value].expect("the value is held"));
    // The values to which a chain of swaps can lead, once a value's holder is displaced.
    let mut reach = [Domain::default(); Domain::CAPACITY];
    held.values().for_each(|value| reach[value] = domains[holder(value)]);
    for through in held.values() {
        for value in held.values() {
            if reach[value].contains(through) {
                reach[value] = reach[value] | reach[through];
            }
        }
    }
    for own in held.values() {
        // A chain must end on a free value, or on the one that this variable gives up.
        let ends = (Domain::FULL - held) | Domain::only(own);
        let can_take = |&value: &usize| !held.contains(value) || !(reach[value] & ends).is_empty();
        domains[holder(own)] = domains[holder(own)].values().filter(can_take).collect();
    }
}

/// Finds a variable a value, moving others along if it must.
fn augment(place: usize, domains: &[Domain], holders: &mut Holders, tried: &mut Domain) -> bool {
    let free = domains[place].values().find(|&value| holders[value].is_none());
    let value = free.or_else(|| {
        let untried = domains[place] - *tried;
        *tried = *tried | untried;
        untried.values().find(|&value| {
            holders[value].is_some_and(|other| augment(other.into(), domains, holders, tried))
        })
    });
    value.inspect(|&value| holders[value] = Some(place as u8)).is_some()
}
