import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads and edits a class file, as chapter 4 of the JVM's specification lays it out. */
final class DisproveClassFile {
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, METHOD = 10,
        INTERFACE_METHOD = 11, NAME_AND_TYPE = 12;
    /** The size of each kind of constant, by its tag. */
    private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final int HEADER_SIZE = 8, PUBLIC = 1, INTERFACE = 0x200, INVOKESTATIC = 0xB8, ATHROW = 0xBF;

    /** A field or method that the class uses. */
    final class Use {
        private final ByteBuffer constant;
        final String owner;
        /** `NAME:DESCRIPTOR` */
        final String signature;

        Use(ByteBuffer constant) {
            this.constant = constant;
            ByteBuffer nameAndType = constants.get(constant.getChar(3));
            owner = className(constant.getChar(1));
            signature = text(nameAndType.getChar(1)) + ":" + text(nameAndType.getChar(3));
        }

        void setOwner(String name) {
            constant.putChar(1, (char) add(CLASS, add(name)));
        }
    }

    /** The `Code` attribute of a method, less its name and its length. */
    final class Code {
        final String method;
        private final int start, end;
        /** Null to keep it as it is. */
        byte[] replacement;

        Code(String method, int start, int end) {
            this.method = method;
            this.start = start;
            this.end = end;
        }

        byte[] bytes() {
            return Arrays.copyOfRange(file.array(), start, end);
        }
    }

    final String superclass;
    final boolean isInterface;
    final List<String> interfaces = new ArrayList<>();
    /** The signatures of its own fields and methods. */
    final Set<String> declared = new HashSet<>();
    final List<Use> uses = new ArrayList<>();
    final List<Code> codes = new ArrayList<>();

    private final ByteBuffer file;
    /** The bytes of each, from its tag on. Index 0 is null, and so is the one after a long number. */
    private final List<ByteBuffer> constants = new ArrayList<>();
    private final int constantsEnd, methodsStart;
    private final List<byte[]> addedMethods = new ArrayList<>();

    DisproveClassFile(byte[] bytes) {
        file = ByteBuffer.wrap(bytes);
        skip(HEADER_SIZE);
        constants.add(null);
        for (int count = file.getChar(); constants.size() < count; ) {
            int tag = bytes[file.position()];
            byte[] constant = new byte[1 + (tag == UTF8 ? 2 + file.getChar(file.position() + 1) : SIZES[tag])];
            file.get(constant);
            constants.add(ByteBuffer.wrap(constant));
            if (tag == LONG || tag == DOUBLE) constants.add(null);
        }
        constantsEnd = file.position();
        isInterface = (file.getChar() & INTERFACE) != 0;
        skip(2);
        superclass = className(file.getChar());
        for (int count = file.getChar(); count > 0; count--) interfaces.add(className(file.getChar()));
        readDeclarations();
        methodsStart = file.position();
        readDeclarations();
        for (ByteBuffer constant : constants) {
            int tag = constant == null ? 0 : constant.get(0);
            if (tag >= FIELD && tag <= INTERFACE_METHOD) uses.add(new Use(constant));
        }
    }

    /** Puts another class in the place of one, in every name and descriptor. */
    void replaceClass(String name, String replacement) {
        for (int index = 1; index < constants.size(); index++) {
            if (constants.get(index) == null || constants.get(index).get(0) != UTF8) continue;
            String text = text(index);
            String replaced = text.equals(name) ? replacement : text.replace("L" + name + ";", "L" + replacement + ";");
            if (!replaced.equals(text)) constants.set(index, encoded(replaced));
        }
    }

    /** Adds a method without parameters that throws what a static method of `owner` returns. */
    void addThrowingMethod(String name, String descriptor, String owner, String maker) {
        int method = addMethodConstant(owner, maker, "()Ljava/lang/Error;");
        ByteBuffer info = ByteBuffer.allocate(30);
        for (int word : new int[] {PUBLIC, add(name), add(descriptor), 1, add("Code")}) info.putChar((char) word);
        // The attribute's size, one slot of stack and one local, the code, and two empty tables.
        info.putInt(16).putChar((char) 1).putChar((char) 1);
        info.putInt(4).put((byte) INVOKESTATIC).putChar((char) method).put((byte) ATHROW);
        addedMethods.add(info.array());
    }

    /** Returns the index that an instruction calls the method by. */
    int addMethodConstant(String owner, String name, String descriptor) {
        return add(METHOD, add(CLASS, add(owner)), add(NAME_AND_TYPE, add(name), add(descriptor)));
    }

    byte[] toBytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.write(file.array(), 0, HEADER_SIZE);
        out.writeShort(constants.size());
        for (ByteBuffer constant : constants) if (constant != null) out.write(constant.array());
        out.write(file.array(), constantsEnd, methodsStart - constantsEnd);
        out.writeShort(file.getChar(methodsStart) + addedMethods.size());
        for (byte[] method : addedMethods) out.write(method);
        int copied = methodsStart + 2;
        for (Code code : codes) {
            if (code.replacement == null) continue;
            out.write(file.array(), copied, code.start - Integer.BYTES - copied);
            out.writeInt(code.replacement.length);
            out.write(code.replacement);
            copied = code.end;
        }
        out.write(file.array(), copied, file.capacity() - copied);
        return bytes.toByteArray();
    }

    private void readDeclarations() {
        for (int count = file.getChar(); count > 0; count--) {
            skip(2);
            String name = text(file.getChar());
            declared.add(name + ":" + text(file.getChar()));
            for (int attributes = file.getChar(); attributes > 0; attributes--) {
                boolean isCode = text(file.getChar()).equals("Code");
                int size = file.getInt();
                if (isCode) codes.add(new Code(name, file.position(), file.position() + size));
                skip(size);
            }
        }
    }

    private void skip(int size) {
        file.position(file.position() + size);
    }

    private String className(int index) {
        return text(constants.get(index).getChar(1));
    }

    String text(int index) {
        byte[] constant = constants.get(index).array();
        try {
            return new DataInputStream(new ByteArrayInputStream(constant, 1, constant.length)).readUTF();
        } catch (IOException malformed) {
            throw new ClassFormatError(malformed.toString());
        }
    }

    private static ByteBuffer encoded(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(UTF8);
        try {
            new DataOutputStream(bytes).writeUTF(text);
        } catch (IOException tooLong) {
            throw new ClassFormatError(tooLong.toString());
        }
        return ByteBuffer.wrap(bytes.toByteArray());
    }

    private int add(String text) {
        return add(encoded(text));
    }

    private int add(int tag, int... indexes) {
        ByteBuffer constant = ByteBuffer.allocate(1 + 2 * indexes.length).put((byte) tag);
        for (int index : indexes) constant.putChar((char) index);
        return add(constant);
    }

    private int add(ByteBuffer constant) {
        if (constants.size() == Character.MAX_VALUE) throw new ClassFormatError("too many constants");
        constants.add(constant);
        return constants.size() - 1;
    }
}
