// Calls the driver through the foreign function API, beside a child process of the JVM's own.
import java.lang.foreign.*;

public class Driver {
  public static void main(String[] arguments) throws Throwable {
    Process child = new ProcessBuilder("sh", "-c", "sleep 0.2; exit 7").start();
    MemorySegment init = SymbolLookup.libraryLookup("libcuda.so.1", Arena.global()).find("cuInit").get();
    FunctionDescriptor type = FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_INT);
    System.out.println("init=" + (int) Linker.nativeLinker().downcallHandle(init, type).invokeExact(0));
    System.out.println("child=" + child.waitFor());
  }
}
