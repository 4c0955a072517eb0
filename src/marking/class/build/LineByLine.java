/**
 * Starts a student's program with an input that comes one line at a time, as it does from a
 * keyboard. From a file, the first of two Scanners would take it all.
 */
public class LineByLine {
    public static void main(String[] args) throws Throwable {
        java.io.InputStream whole = java.lang.System.in;
        java.lang.System.setIn(new java.io.InputStream() {
            @Override
            public int read() throws java.io.IOException {
                return whole.read();
            }

            @Override
            public int available() throws java.io.IOException {
                // In the middle of a read, Java's readers take all that they are told is waiting.
                for (java.lang.StackTraceElement call : new java.lang.Throwable().getStackTrace()) {
                    boolean isJavas = call.getClassName().matches("(java|sun)\\..*");
                    if (isJavas && call.getMethodName().equals("read")) {
                        return 0;
                    }
                }
                return whole.available();
            }

            @Override
            public int read(byte[] buffer, int start, int most) throws java.io.IOException {
                int count = 0;
                int next = 0;
                while (count < most && next != '\n' && (next = whole.read()) >= 0) {
                    buffer[start + count++] = (byte) next;
                }
                return count == 0 && most > 0 ? -1 : count;
            }
        });
        StudentClass.main(args);
    }
}
