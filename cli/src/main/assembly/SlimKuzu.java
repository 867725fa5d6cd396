import com.kuzudb.Database;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * Copies Kuzu's jar without its Android library, which is three quarters of it. The zip file system
 * leaves the other entries compressed as they are. The build runs this file as source.
 */
public final class SlimKuzu {
  private SlimKuzu() {}

  public static void main(String[] arguments) throws IOException, URISyntaxException {
    Path whole = Path.of(Database.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path slim = Files.copy(whole, Path.of(arguments[0]), StandardCopyOption.REPLACE_EXISTING);
    try (FileSystem jar = FileSystems.newFileSystem(slim)) {
      Files.delete(jar.getPath("libkuzu_java_native.so_android_arm64"));
    }
  }
}
