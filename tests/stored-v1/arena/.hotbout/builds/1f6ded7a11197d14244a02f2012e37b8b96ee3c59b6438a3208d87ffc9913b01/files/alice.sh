#!/bin/sh
# Plays the first legal move.
exec sed -uE 's/.*"moves":\[("[^"]*").*/{"move":\1}/'
