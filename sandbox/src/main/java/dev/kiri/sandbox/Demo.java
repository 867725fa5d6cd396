package dev.kiri.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.BindException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** {@code ./kiri demo}: the whole story on a real Unity Catalog server. */
public final class Demo {
  private static final int SERVE_PORT = 8080;
  private static final String FOLDER = ".kiri/demo";
  private static final String PROJECT = "--project " + ExampleEstate.PROJECT;
  private static final String IMPORT = "catalog import " + PROJECT;
  private static final String PUSH = "catalog push --target unity " + PROJECT;
  private static final String PLAN = FOLDER + "/plan.ndjson";
  private static final String VERIFY = "catalog verify --target unity " + PROJECT;

  private static final String QUESTION = """
      MATCH (o:Owner)<-[:OWNED_BY]-(a:Asset)-[:HAS_ATTRIBUTE]->(c:Attribute)
        WHERE a.live AND c.pii_categories CONTAINS 'financial'
        RETURN c.id AS holds, c.type AS type, c.classification AS class, o.name AS owner
        ORDER BY holds""";

  private static final String USAGE = """
      Usage: ./kiri demo [--serve]
      Runs kiri on the example project against a local Unity Catalog server.
        --serve   Only start the server, on 127.0.0.1:8080 with bare tables, until Ctrl-C.
      """;

  private Demo() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    // The server's threads would keep the JVM alive after a failure.
    Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
      System.err.println("kiri demo: " + failure);
      System.exit(1);
    });
    System.exit(
        switch (String.join(" ", arguments)) {
          case "" -> run(false);
          case "--serve" -> run(true);
          case "--help", "-h" -> {
            System.out.print(USAGE);
            yield 0;
          }
          default -> {
            System.err.print(USAGE);
            yield 2;
          }
        });
  }

  private static int run(boolean serve) throws IOException, InterruptedException {
    Path checkout = Path.of(System.getProperty("kiri.checkout", "")).toAbsolutePath();
    System.out.println(
        "# Starting an open-source Unity Catalog server, in memory and on loopback only …");
    Path folder = checkout.resolve(FOLDER);
    // Only a server that asks for a token keeps grants.
    try (UnityServer server = serve
        ? UnityServer.start(folder, SERVE_PORT)
        : UnityServer.startWithAuthorization(folder, 0)) {
      UnityClient client = server.client();
      List<SeedTableName> tables =
          ExampleEstate.seed(client, checkout.resolve(ExampleEstate.PROJECT));
      System.out.printf(
          "# It is up at %s, with %d bare tables and views and a volume: no comments, tags or owners.%n",
          server.uri(), tables.size());
      if (serve) {
        serveUntilStopped();
      } else {
        tellStory(new Terminal(checkout, server.uri(), server.adminToken(), System.out), client);
      }
      return 0;
    } catch (BindException e) {
      System.err.println(
          "kiri demo: port " + SERVE_PORT
              + " on 127.0.0.1 is taken. Stop what listens there, or leave out --serve to use a free port.");
      return 2;
    } catch (Terminal.UnexpectedExit e) {
      System.err.println("kiri demo: " + e.getMessage());
      return 1;
    }
  }

  private static void serveUntilStopped() throws InterruptedException {
    System.out.println("# Try these from a second terminal. Ctrl-C stops the server.\n");
    for (String command : List.of(
        IMPORT,
        PUSH + " --output plan.ndjson",
        PUSH + " --no-dry-run --plan plan.ndjson",
        VERIFY)) {
      System.out.println("./kiri " + command);
    }
    new CountDownLatch(1).await();
  }

  private static void grantAccess(UnityClient client) {
    for (String user :
        List.of("analyst@example.com", "privacy@example.com", "intern@example.com")) {
      client.createUser(user);
      client.grant("catalog", "acme", user, "USE CATALOG");
    }
    client.grant("schema", "acme.silver", "analyst@example.com", "USE SCHEMA", "SELECT");
    client.grant("schema", "acme.silver", "privacy@example.com", "USE SCHEMA");
    client.grant("table", "acme.silver.subscriber", "privacy@example.com", "SELECT");
    client.grant("table", "acme.silver.subscriber", "intern@example.com", "SELECT");
  }

  private static void tellStory(Terminal terminal, UnityClient client)
      throws IOException, InterruptedException, Terminal.UnexpectedExit {
    terminal.narrate("1. Read the contracts.");
    terminal.kiri(IMPORT, 0);

    terminal.narrate(
        "2. A push is a dry run unless told otherwise. The plan holds the exact calls.");
    terminal.kiri(PUSH + " --output " + PLAN, 0);
    terminal.peek(PLAN);

    terminal.narrate("""
        3. Send them. Handing tables to a new owner needs consent, which the reviewed plan gives.
           This server cannot annotate a view or tag a volume, so kiri lists those as unsupported.""");
    terminal.kiri(
        PUSH + " --no-dry-run --plan " + PLAN + " --output " + FOLDER + "/receipt.ndjson", 0);

    terminal.narrate("4. The catalog now agrees with the contracts.");
    terminal.kiri(VERIFY, 0);

    terminal.narrate(
        "5. Contracts describe the catalog, its schemas and a volume too. Ask the server, without kiri.");
    for (String path : List.of(
        "catalogs/acme",
        "schemas/acme.bronze",
        "schemas/acme.silver",
        "schemas/acme.gold",
        "volumes/acme.bronze.schedule_uploads")) {
      JsonNode object = client.send("GET", UnityClient.API + "/" + path, null);
      JsonNode access = object.at("/properties/kiri.tag.access");
      terminal.answer(
          path,
          object.path("comment")
              + (access.isMissingNode() ? "" : ", tagged access=" + access.asText()));
    }

    terminal.narrate("""
        6. Behind kiri's back, someone rewrites the comment of acme.silver.subscriber
           and takes the PII flag off its email column. Verify fails.""");
    SeedTableName subscriber = new SeedTableName("acme", "silver", "subscriber");
    client.setComment(subscriber, "Mailing list, free to use.");
    client.removeProperty(subscriber, "kiri.column.email.kiri_is_pii");
    terminal.kiri(VERIFY, 1);

    terminal.narrate("7. A push repairs those two things and touches nothing else.");
    terminal.kiri(PUSH + " --no-dry-run --output " + FOLDER + "/repair.ndjson", 0);
    terminal.peek(FOLDER + "/repair.ndjson");

    terminal.narrate("8. All is in step again.");
    terminal.kiri(VERIFY, 0);

    terminal.narrate(
        "9. The other direction: pull the live catalog into a graph with the contracts.");
    terminal.kiri("catalog pull --target unity " + PROJECT, 0);

    terminal.narrate(
        "10. Ask it in Cypher: which live tables hold financial PII, and who owns them?");
    terminal.query("graph query --target unity " + PROJECT, QUESTION);

    terminal.narrate("""
        11. An administrator grants three users some privileges. Who can now read subscriber.email?
            Not the intern, who has SELECT on the table but may not use its schema.""");
    grantAccess(client);
    terminal.kiri("catalog pull --target unity " + PROJECT, 0);
    terminal.kiri("catalog access subscriber#email --target unity " + PROJECT, 0);

    terminal.narrate("Stopping the server. To try the commands yourself: ./kiri demo --serve");
  }
}
