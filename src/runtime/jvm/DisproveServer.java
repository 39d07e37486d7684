import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.Arrays;

/**
 * The waiting process of a Java or Kotlin program. It cannot fork, so it serves batches itself.
 * exec/forked and exec/reused describe the protocol.
 * The arguments are the program's folder or jar, and then those of `DisproveLauncher`.
 */
public final class DisproveServer {
    private static final int RUNS_AT = 16, RESULTS_SIZE_AT = 24, CALLS_AT = 32, RESULTS_AT = 1 << 20;
    private static final int REASON_SIZE = 248, REASON_AT = RESULTS_AT - REASON_SIZE;
    /** For the second number of the first reply. */
    private static final long SEES_SEED_AND_STARTS_SLOWLY = 2, SEES_NOTHING_OF_PROCESS = 3;
    /** For the last number of the other replies. */
    private static final long ENDED = 0, WAITING = 2;
    private static final long BATCH_NANOSECONDS = 5_000_000;

    private static FileOutputStream replies;

    private final DisproveClasses classes;
    private final String mainClass;
    private final String[] arguments;
    private final ByteBuffer exchange;
    private final DisproveClock clock = new DisproveClock();

    private DisproveServer(String[] all) throws Exception {
        classes = new DisproveClasses(new File(all[0]));
        mainClass = DisproveLauncher.mainClass(all[1]);
        arguments = Arrays.copyOfRange(all, 2, all.length);
        try (RandomAccessFile file = new RandomAccessFile("/proc/self/fd/5", "rw")) {
            exchange = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length());
        }
        exchange.order(ByteOrder.nativeOrder());
    }

    public static void main(String[] arguments) throws Exception {
        DisproveServer server = new DisproveServer(arguments);
        replies = new FileOutputStream("/proc/self/fd/4");
        try (FileInputStream requests = new FileInputStream("/proc/self/fd/3")) {
            reply(server.classes.seesSeed ? SEES_SEED_AND_STARTS_SLOWLY : SEES_NOTHING_OF_PROCESS, 1, 0);
            while (requests.read() >= 0) {
                server.runBatch();
                reply(DisproveUsage.cpuNanoseconds() / 1000, DisproveUsage.peakKilobytes(), WAITING);
            }
        } finally {
            retire();
        }
    }

    /** Ends the JVM. The results so far stand, and a plain process makes the run that it was in. */
    private static void retire() {
        try {
            reply(0, DisproveUsage.peakKilobytes(), ENDED);
        } catch (IOException closed) {
            // Nobody is waiting for the reply.
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    /** It stops before a run that is abandoned. */
    private void runBatch() throws IOException, InterruptedException {
        ByteBuffer calls = at(CALLS_AT), results = at(RESULTS_AT);
        clock.beginBatch();
        long began = System.nanoTime();
        for (long runs = 1; runs <= exchange.getLong(0); runs++) {
            byte[] request = new byte[(int) calls.getLong()], input = new byte[(int) calls.getLong()];
            skipPadding(calls.get(request).get(input));
            DisproveRun run = new DisproveRun(input);
            clock.beginRun();
            run.callMain(classes.newLoader(), mainClass, argumentsFor(request));
            long nanoseconds = clock.endRun();
            if (run.reason != null) at(REASON_AT).put(Arrays.copyOf(run.reason.getBytes("UTF-8"), REASON_SIZE));
            if (run.hasSpoiledJvm) retire();
            if (run.isAbandoned) return;

            byte[] output = run.streams.output.toByteArray(), errors = run.streams.errors.toByteArray();
            results.putLong(run.code).putLong(nanoseconds).putLong(output.length).putLong(errors.length);
            skipPadding(results.put(output).put(errors));
            exchange.putLong(RESULTS_SIZE_AT, results.position() - RESULTS_AT).putLong(RUNS_AT, runs);
            if (System.nanoTime() - began > BATCH_NANOSECONDS || results.position() > 2 * RESULTS_AT) return;
        }
    }

    /** The server was started with an empty argument in the place of each that a request brings. */
    private String[] argumentsFor(byte[] request) throws IOException {
        String[] all = arguments.clone();
        String text = new String(request, 1, request.length - 1, System.getProperty("sun.jnu.encoding"));
        String[] brought = text.split("\0", -1);
        System.arraycopy(brought, 0, all, all.length - (brought.length - 1), brought.length - 1);
        return all;
    }

    private static void reply(long second, long third, long fourth) throws IOException {
        ByteBuffer reply = ByteBuffer.allocate(32).order(ByteOrder.nativeOrder());
        replies.write(reply.putLong(0).putLong(second).putLong(third).putLong(fourth).array());
    }

    private ByteBuffer at(int position) {
        ByteBuffer view = exchange.duplicate().order(exchange.order());
        view.position(position);
        return view;
    }

    private static void skipPadding(ByteBuffer buffer) {
        buffer.position((buffer.position() + 7) & ~7);
    }
}
