// The city's tick rate. The viewer's own modules take the rate from the run.

export const TICKS_PER_SECOND = 60;
