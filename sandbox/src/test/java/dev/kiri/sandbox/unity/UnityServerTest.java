package dev.kiri.sandbox.unity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiri.sandbox.UnityServer;
import java.net.BindException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnityServerTest {
  @Test
  void listensOnLoopbackOnly() {
    assertThat(SharedUnity.SERVER.boundAddresses())
        .extracting(address -> address.getAddress().getHostAddress() + ":" + address.getPort())
        .containsExactly("127.0.0.1:" + SharedUnity.SERVER.uri().getPort());
  }

  @Test
  void refusesATakenPort(@TempDir Path folder) {
    int taken = SharedUnity.SERVER.uri().getPort();

    assertThatThrownBy(() -> UnityServer.start(folder, taken)).isInstanceOf(BindException.class);
  }
}
