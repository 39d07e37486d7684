import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Rewrites one method so that its integer arithmetic calls `DisproveChecks`. The layout is that of
 * sections 4.7.3 and 6.5 of the JVM's specification.
 *
 * A call is longer than the instruction that it replaces, so jumps, handlers and line numbers move.
 * The stack maps are dropped instead, and the JVM must be told not to verify the result.
 */
final class DisproveCheckedCode {
    private static final int SIPUSH = 17, ILOAD = 21, ISTORE = 54, IADD = 96, IINC = 132, IFEQ = 153, JSR = 168,
        TABLESWITCH = 170, LOOKUPSWITCH = 171, INVOKESTATIC = 184, WIDE = 196, IFNULL = 198, IFNONNULL = 199,
        GOTO_W = 200, JSR_W = 201;
    /** Two sizes of two bytes and the length of the code come before the code. */
    private static final int CODE_AT = 8;
    /** The length of each instruction, fifty opcodes to a line. It is 0 for those whose length varies. */
    private static final String LENGTHS = "11111111111111112323322222111111111111111111111111"
        + "11112222211111111111111111111111111111111111111111"
        + "11111111111111111111111111111111311111111111111111"
        + "11133333333333333332001111113333333553231133110433"
        + "55";
    /** The opcode of each instruction that is checked, then its name and its descriptor. */
    private static final String[] CHECKED = {
        "96 iadd (II)I", "97 ladd (JJ)J", "100 isub (II)I", "101 lsub (JJ)J", "104 imul (II)I", "105 lmul (JJ)J",
        "116 ineg (I)I", "117 lneg (J)J", "120 ishl (II)I", "121 lshl (JI)J", "122 ishr (II)I", "123 lshr (JI)J",
        "124 iushr (II)I", "125 lushr (JI)J", "136 l2i (J)I", "142 d2i (D)I", "143 d2l (D)J", "145 i2b (I)I",
        "147 i2s (I)I"};
    private static final Map<Integer, String[]> CHECKS = new HashMap<>();

    static {
        for (String row : CHECKED) CHECKS.put(Integer.valueOf(row.split(" ")[0]), row.split(" "));
    }

    private final DisproveClassFile file;
    private final ByteBuffer in, out;
    /** The constant that names the check of each opcode, once the class has one. */
    private final int[] calls = new int[JSR_W + 1];
    /** The new offset of each instruction, by its old one. */
    private final int[] moved;
    private boolean isTooLong;

    DisproveCheckedCode(DisproveClassFile file, DisproveClassFile.Code code) {
        this.file = file;
        in = ByteBuffer.wrap(code.bytes());
        out = ByteBuffer.allocate(5 * in.capacity());
        moved = new int[in.getInt(4) + 1];
    }

    /** The new attribute, or null for a method so long that its jumps would no longer reach. */
    byte[] toBytes() {
        // The first pass finds out where each instruction goes, which the jumps of the second need.
        writeCode();
        isTooLong = false;
        writeCode();
        int length = out.position() - CODE_AT;
        if (isTooLong || length > Character.MAX_VALUE) return null;
        // What replaces `iinc` needs two more slots of stack.
        out.putChar(0, (char) (in.getChar(0) + 2)).putChar(2, in.getChar(2)).putInt(4, length);
        for (int handlers = copyChar(); handlers > 0; handlers--) {
            for (int offsets = 0; offsets < 3; offsets++) copyOffset();
            copyChar();
        }
        writeLineNumbers();
        return Arrays.copyOf(out.array(), out.position());
    }

    private void writeCode() {
        in.position(CODE_AT);
        out.position(CODE_AT);
        for (int at = 0; ; at = in.position() - CODE_AT) {
            moved[at] = out.position() - CODE_AT;
            if (at == moved.length - 1) return;
            writeInstruction(at, in.get() & 0xFF);
        }
    }

    private void writeInstruction(int at, int opcode) {
        if (CHECKS.containsKey(opcode)) {
            writeCall(opcode);
        } else if (opcode == IINC) {
            writeIncrement(in.get() & 0xFF, in.get());
        } else if (opcode == WIDE && (in.get(in.position()) & 0xFF) == IINC) {
            in.get();
            writeIncrement(in.getChar(), in.getShort());
        } else {
            out.put((byte) opcode);
            writeOperands(at, opcode);
        }
    }

    private void writeOperands(int at, int opcode) {
        if ((opcode >= IFEQ && opcode <= JSR) || opcode == IFNULL || opcode == IFNONNULL) {
            int distance = jump(at, in.getShort());
            isTooLong |= distance != (short) distance;
            out.putShort((short) distance);
        } else if (opcode == GOTO_W || opcode == JSR_W) {
            out.putInt(jump(at, in.getInt()));
        } else if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
            while (in.position() % 4 != 0) in.get();
            while (out.position() % 4 != 0) out.put((byte) 0);
            out.putInt(jump(at, in.getInt()));
            int first = copyInt();
            for (int count = opcode == TABLESWITCH ? copyInt() - first + 1 : first; count > 0; count--) {
                if (opcode == LOOKUPSWITCH) copyInt();
                out.putInt(jump(at, in.getInt()));
            }
        } else {
            for (int left = opcode == WIDE ? 3 : LENGTHS.charAt(opcode) - '1'; left > 0; left--) out.put(in.get());
        }
    }

    private void writeIncrement(int local, short amount) {
        out.put((byte) WIDE).put((byte) ILOAD).putChar((char) local).put((byte) SIPUSH).putShort(amount);
        writeCall(IADD);
        out.put((byte) WIDE).put((byte) ISTORE).putChar((char) local);
    }

    private void writeCall(int opcode) {
        String[] check = CHECKS.get(opcode);
        if (calls[opcode] == 0) calls[opcode] = file.addMethodConstant("DisproveChecks", check[1], check[2]);
        out.put((byte) INVOKESTATIC).putChar((char) calls[opcode]);
    }

    /** Of the code's own attributes, only these are kept. */
    private void writeLineNumbers() {
        int countAt = out.position();
        char kept = 0;
        for (int attributes = copyChar(); attributes > 0; attributes--) {
            int end = in.position() + 6 + in.getInt(in.position() + 2);
            if (file.text(in.getChar(in.position())).equals("LineNumberTable")) {
                kept++;
                copyChar();
                copyInt();
                for (int lines = copyChar(); lines > 0; lines--) {
                    copyOffset();
                    copyChar();
                }
            }
            in.position(end);
        }
        out.putChar(countAt, kept);
    }

    private int jump(int from, int distance) {
        return moved[from + distance] - moved[from];
    }

    private void copyOffset() {
        out.putChar((char) moved[in.getChar()]);
    }

    private int copyChar() {
        char value = in.getChar();
        out.putChar(value);
        return value;
    }

    private int copyInt() {
        int value = in.getInt();
        out.putInt(value);
        return value;
    }
}
