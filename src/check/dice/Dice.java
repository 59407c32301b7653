package guess_checker;

import java.security.SecureRandom;
import java.util.Random;

/**
 * The checker's dice for Java. A copy of the program passes its own generators through `of`.
 * GUESS_DICE holds a seed, how many draws are forced, and whether to the highest or the lowest.
 */
public final class Dice extends Random {
    private static final String[] SETTINGS = System.getenv("GUESS_DICE").split(" ");
    private static final Random SEEDS = new Random(Long.parseLong(SETTINGS[0]));
    private static final boolean IS_HIGHEST = SETTINGS[2].equals("1");
    private static int forced = Integer.parseInt(SETTINGS[1]);

    private Dice() {
        super(SEEDS.nextLong());
    }

    public static Dice of(Random unused) {
        return new Dice();
    }

    public static SecureRandom of(SecureRandom unused) {
        return new SecureRandom(null, null) {
            private final Dice dice = new Dice();

            public int nextInt(int bound) { return dice.nextInt(bound); }
            public int nextInt(int origin, int bound) { return dice.nextInt(origin, bound); }
            public double nextDouble() { return dice.nextDouble(); }
            public void nextBytes(byte[] bytes) { dice.nextBytes(bytes); }
            public void setSeed(long seed) {}
        };
    }

    public static double of(double unused) {
        return new Dice().nextDouble();
    }

    private static boolean isForced() {
        return forced > 0 && forced-- > 0;
    }

    public int nextInt(int bound) {
        int fair = super.nextInt(bound);
        return !isForced() ? fair : IS_HIGHEST ? bound - 1 : 0;
    }

    public int nextInt(int origin, int bound) {
        if (origin >= bound) throw new IllegalArgumentException("bound must be greater than origin");
        long step = (long) (nextDouble() * ((long) bound - origin));
        return (int) (origin + step);
    }

    public double nextDouble() {
        return !isForced() ? super.nextDouble() : IS_HIGHEST ? 1 - 1e-9 : 1e-9;
    }
}
