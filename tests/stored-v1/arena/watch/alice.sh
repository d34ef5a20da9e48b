#!/bin/sh
# Plays the last legal move.
echo "ready" >&2
exec sed -uE 's/.*"moves":\[([^]]*,)?("[^"]*")\].*/{"move":\2}/'
