export const base = "/v1/number/games";

export const options = () => ({});

// 0 is out of range, so some of these moves are refused.
export const move = (view, random) => ["guesses", { guess: random.below(101) }];

export const giveaways = ({ answer }) => [`"answer":${answer}`];
