import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.util.Arrays;

/**
 * Runs a program so that it stops where its integer arithmetic would silently wrap round. Each
 * instruction that can do so becomes a call of the method here that has the instruction's name.
 *
 * The arguments are the program's classes, its main class, the name that its source was compiled
 * under and the user's name for that source. The others are the program's own.
 */
public final class DisproveChecks {
    private static String compiledName, usersName;

    private DisproveChecks() {}

    public static void main(String[] arguments) throws Throwable {
        compiledName = arguments[2];
        usersName = arguments[3];
        ClassLoader loader = new Loader(new File(arguments[0]).toURI().toURL());
        Thread.setDefaultUncaughtExceptionHandler(new DisproveLauncher());
        Class<?> program = Class.forName(DisproveLauncher.mainClass(arguments[1]), true, loader);
        DisproveLauncher.callMain(program, Arrays.copyOfRange(arguments, 4, arguments.length));
    }

    private static final class Loader extends URLClassLoader {
        Loader(URL classes) {
            super(new URL[] {classes}, DisproveChecks.class.getClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            URL url = findResource(name.replace('.', '/') + ".class");
            // Kotlin's library wraps round on purpose, as the JDK does.
            if (url == null || name.startsWith("kotlin.")) return super.findClass(name);
            try {
                URLConnection connection = url.openConnection();
                byte[] bytes = new byte[connection.getContentLength()];
                try (DataInputStream stream = new DataInputStream(connection.getInputStream())) {
                    stream.readFully(bytes);
                }
                DisproveClassFile file = new DisproveClassFile(bytes);
                for (DisproveClassFile.Code code : file.codes) {
                    if (!code.method.equals("hashCode")) code.replacement = new DisproveCheckedCode(file, code).toBytes();
                }
                bytes = file.toBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException unreadable) {
                throw new ClassNotFoundException(name, unreadable);
            }
        }
    }

    public static int iadd(int a, int b) { return inInt((long) a + b, a, " + ", b); }
    public static int isub(int a, int b) { return inInt((long) a - b, a, " - ", b); }
    public static int imul(int a, int b) { return inInt((long) a * b, a, " * ", b); }
    public static int ineg(int a) { return isub(0, a); }
    public static int ishl(int a, int by) { return inInt((long) a << shift(by, 32), a, " << ", by); }
    public static int ishr(int a, int by) { return a >> shift(by, 32); }
    public static int iushr(int a, int by) { return a >>> shift(by, 32); }

    public static long ladd(long a, long b) { return inLong(b < 0 == a + b < a, a + b, a, " + ", b); }
    public static long lsub(long a, long b) { return inLong(b > 0 == a - b < a, a - b, a, " - ", b); }
    public static long lneg(long a) { return lsub(0, a); }
    public static long lshl(long a, int by) { return inLong(a << shift(by, 64) >> by == a, a << by, a, " << ", by); }
    public static long lshr(long a, int by) { return a >> shift(by, 64); }
    public static long lushr(long a, int by) { return a >>> shift(by, 64); }

    public static long lmul(long a, long b) {
        try {
            return Math.multiplyExact(a, b);
        } catch (ArithmeticException overflow) {
            return inLong(false, 0, a, " * ", b);
        }
    }

    public static int l2i(long a) { return a == (int) a ? (int) a : stop(a + " does not fit in an int"); }
    public static int i2s(int a) { return a == (short) a ? a : stop(a + " does not fit in a short"); }
    public static int i2b(int a) { return a == (byte) a ? a : stop(a + " does not fit in a byte"); }
    public static int d2i(double a) { return (long) a == (int) a ? (int) a : stop(a + " does not fit in an int"); }
    public static long d2l(double a) { return a >= -0x1p63 && a < 0x1p63 ? (long) a : stop(a + " does not fit in a long"); }

    private static int inInt(long exact, int a, String operator, int b) {
        return exact == (int) exact ? (int) exact : stop(a + operator + b + " overflows an int");
    }

    private static long inLong(boolean fits, long result, long a, String operator, long b) {
        return fits ? result : stop(a + operator + b + " overflows a long");
    }

    private static int shift(int by, int bits) {
        return by >= 0 && by < bits ? by : stop("a shift by " + by + " wraps round in a " + bits + "-bit integer");
    }

    /** Ends the process, since the program might catch an exception. The report is laid out as a sanitizer's is. */
    private static int stop(String what) {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (frame.getClassName().equals("DisproveChecks")) continue;
            String file = compiledName.equals(frame.getFileName()) ? usersName : frame.getFileName();
            DisproveLauncher.ERRORS.println(file + ":" + frame.getLineNumber() + ": runtime error: " + what);
            break;
        }
        Runtime.getRuntime().halt(1);
        return 0;
    }
}
