module disprove

go 1.18
