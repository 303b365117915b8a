"""The stage: a race or a tournament on a big screen. The pages call it the big screen."""
