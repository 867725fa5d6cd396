package dev.kiri.sandbox.databricks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiri.sandbox.fixture.Run;
import dev.kiri.sandbox.fixture.Spot;
import java.nio.file.Files;
import java.util.Base64;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Signing in as the Databricks CLI does, and keeping every secret out of sight. */
class DatabricksCredentialsTest extends StandInScenario {
  @ParameterizedTest
  @ValueSource(strings = {"token", "oauth", "github"})
  void signsInAndLeavesNoSecretAnywhere(String method) {
    signInWith(method);
    workspace.warehouse().setInlineBytes(100);
    workspace.warehouse().fail(sql -> sql.contains("Revenue so far."), 1, "[INTERNAL_ERROR] Oh.");

    assertNoSecrets(
        project.plan("--verbose").exits(0),
        project.pushHandingOver("--verbose").exits(1),
        project.push("--verbose").exits(0),
        project.verify("--verbose").exits(0),
        project.kiri("doctor --verbose").exits(0));
    assertThat(workspace.signIn().issuedCount()).isEqualTo(method.equals("token") ? 0 : 5);
  }

  @ParameterizedTest
  @CsvSource({
    "token, DATABRICKS_TOKEN",
    "oauth, DATABRICKS_CLIENT_SECRET",
    "github, ACTIONS_ID_TOKEN_REQUEST_TOKEN"
  })
  void aWrongSecretIsRefusedAndNotRepeated(String method, String variable) {
    signInWith(method);
    project.setVariable(variable, SignIn.SECRET_PREFIX + "-wrong");

    assertNoSecrets(
        project.verify("--verbose").exits(3),
        project.push("--verbose").exits(3),
        project.kiri("doctor --verbose").exits(3));
  }

  @ParameterizedTest
  @CsvSource({
    "token, /api/",
    "oauth, /api/",
    "oauth, /oidc/v1/token",
    "github, /oidc/v1/token",
    "github, /github/"
  })
  void aServerThatEchoesTheCredentialDoesNotGetItPrinted(String method, String path) {
    signInWith(method);
    workspace.intercept(call -> call.path().startsWith(path)
        ? Optional.of(Reply.error(
            400, "BAD_REQUEST", "Bad: " + call.headers().get("authorization") + " " + call.body()))
        : Optional.empty());

    Run verify = project.verify("--verbose").exits(3);

    assertNoSecrets(verify);
    assertThat(verify.out() + verify.err())
        .doesNotContain(Base64.getEncoder().encodeToString(KIRI.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @CsvSource({"oauth, false", "oauth, true", "github, false"})
  void aTokenThatExpiresMidRunIsReplaced(String method, boolean with403) {
    signInWith(method);
    if (with403) {
      workspace.enable(Quirk.EXPIRED_TOKEN_IS_403);
    }
    before(
        call -> call.statement().contains("Where receipts go."), workspace.signIn()::expireTokens);

    project.pushHandingOver().exits(0);

    assertThat(workspace.signIn().issuedCount()).isEqualTo(2);
    assertInStep();
  }

  @ParameterizedTest
  @ValueSource(strings = {"key", "variable", "default", "home"})
  void takesHostAndCredentialsFromAProfile(String chosenBy) {
    project.unsetVariable("DATABRICKS_HOST");
    project.unsetVariable("DATABRICKS_TOKEN");
    String good = "host = %s\nclient_id = %s\nclient_secret = %s\n"
        .formatted(workspace.host(), KIRI, workspace.signIn().clientSecret(KIRI));
    String bad = "host = %s\ntoken = wrong\n".formatted(workspace.host());
    String file = chosenBy.equals("home") ? "home/.databrickscfg" : "elsewhere.cfg";
    boolean named = chosenBy.equals("key") || chosenBy.equals("variable");
    project.write(
        file, "[DEFAULT]\n%s\n[prod]\n%s".formatted(named ? bad : good, named ? good : bad));
    if (!chosenBy.equals("home")) {
      project.setVariable("DATABRICKS_CONFIG_FILE", project.path(file).toString());
    }
    if (chosenBy.equals("key")) {
      project.addTargetKey("profile: prod");
    } else if (named) {
      project.setVariable("DATABRICKS_CONFIG_PROFILE", "prod");
    }

    assertNoSecrets(project.pushHandingOver("--verbose").exits(0));

    assertInStep();
  }

  @Test
  void anUnknownProfileIsBadConfig() {
    project.write("home/.databrickscfg", "[prod]\nhost = " + workspace.host() + "\n");
    project.addTargetKey("profile: prdo");

    assertThat(project.verify().exits(2).err()).contains("prdo");
  }

  @Test
  void twoSortsOfCredentialAtOnceAreBadConfig() {
    project.setVariable("DATABRICKS_CLIENT_ID", KIRI);
    project.setVariable("DATABRICKS_CLIENT_SECRET", workspace.signIn().clientSecret(KIRI));

    assertNoSecrets(project.verify("--verbose").exits(2));

    project.setVariable("DATABRICKS_AUTH_TYPE", "oauth-m2m");
    project.plan().exits(0);
    assertThat(workspace.signIn().issuedCount()).isOne();
  }

  @Test
  void withoutCredentialsKiriSaysWhichToSet() {
    project.unsetVariable("DATABRICKS_TOKEN");

    Run verify = project.verify();

    assertThat(verify.exitCode()).isIn(2, 3);
    assertThat(verify.err()).contains("DATABRICKS_TOKEN");
  }

  @Test
  void credentialsDoNotGoToAnotherHostThanTheirOwn() {
    project.addTargetKey("host: " + workspace.host());
    project.setVariable(
        "DATABRICKS_HOST", workspace.host().toString().replace("127.0.0.1", "localhost"));

    assertThat(callsDuring(
            () -> assertThat(project.verify().exits(2).err()).contains("DATABRICKS_HOST")))
        .isEmpty();
  }

  @Test
  void withNoSuchTargetUnityIsTheWorkspaceInTheEnvironment() {
    project.write("kiri.yml", "name: shop\n");
    Stream.of(ORDERS, CUSTOMER, REVENUE).forEach(project::delete);
    project.write(ORDERS, contract("orders", "bronze", "physicalName: " + orders));

    project.push("--target", "unity").exits(0);

    assertThat(catalog.tags(Spot.of(orders))).containsEntry("kiri_project", "shop@unity");
  }

  private void signInWith(String method) {
    if (!method.equals("token")) {
      project.unsetVariable("DATABRICKS_TOKEN");
      project.setVariable("DATABRICKS_CLIENT_ID", KIRI);
    }
    if (method.equals("oauth")) {
      project.setVariable("DATABRICKS_CLIENT_SECRET", workspace.signIn().clientSecret(KIRI));
    } else if (method.equals("github")) {
      workspace.signIn().federateWithGitHub(KIRI).forEach(project::setVariable);
    }
  }

  private void assertNoSecrets(Run... runs) {
    assertThat(runs)
        .allSatisfy(run -> assertThat(run.out() + run.err()).doesNotContain(SignIn.SECRET_PREFIX));
    if (Files.exists(project.path(".kiri"))) {
      assertThat(project.filesUnder(".kiri"))
          .noneMatch(file -> file.contains(SignIn.SECRET_PREFIX));
    }
  }
}
