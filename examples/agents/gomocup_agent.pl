#!/usr/bin/perl
# Plays five in a row by the Gomocup protocol: the first free cell.
use strict;
use warnings;

$| = 1;
my ($size, %taken);

while (my $line = <STDIN>) {
    if ($line =~ /^START (\d+)/) {
        ($size, %taken) = ($1);
        print "OK\n";
    }
    last if $line =~ /^END/;
    $taken{$1} = 1 if $line =~ /^(?:TURN )?(\d+,\d+)/;
    if ($line =~ /^(?:BEGIN|TURN|DONE)/) {
        my @cells = map { ($_ % $size) . "," . int($_ / $size) } 0 .. $size * $size - 1;
        my ($move) = grep { !$taken{$_} } @cells;
        $taken{$move} = 1;
        print "$move\n";
    }
}
