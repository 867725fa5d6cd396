package dev.kiri.executor.adopt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiri.contracts.UsageException;
import dev.kiri.contracts.naming.ObjectId;
import dev.kiri.contracts.naming.ObjectKind;
import dev.kiri.executor.fake.EngineScenario;
import dev.kiri.executor.live.TargetException;
import dev.kiri.executor.scope.Filter;
import dev.kiri.executor.scope.TargetScope;
import dev.kiri.planner.Key;
import dev.kiri.planner.PlanCounts;
import dev.kiri.planner.RunOutcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdoptionTest extends EngineScenario {
  private static final ObjectId LEADS = table("leads");
  private static final String FILE = "contracts/main/sales/leads.odcs.yaml";

  private final List<String> warnings = new ArrayList<>();

  @BeforeEach
  void addATableWithoutAContract() {
    target.create(LEADS, Map.of("id", "string"));
    target.set(LEADS, COMMENT, "By hand.");
  }

  @Test
  void writesAContractThatAgreesWithTheTableOnceAndSendsNothing() {
    Adoption.Result result = adopt("main");

    assertThat(result.objects()).isEqualTo(1);
    assertThat(result.alreadyDescribed()).isEqualTo(2);
    assertThat(root.resolve(FILE)).content().contains("By hand.");
    assertThat(target.takeSent()).isEmpty();
    PlanCounts next = plan(only("leads"), false, null).counts();
    assertThat(next.objects()).isEqualTo(1);
    assertThat(next.replaced() + next.removed()).isZero();
    assertThat(adopt("main").objects()).isZero();
  }

  @Test
  void neverReplacesAFile() {
    String other = "{apiVersion: v3.1.0, kind: DataContract, schema: [{name: other}]}";
    write(FILE, other);

    assertThat(adopt("main").outcome()).isEqualTo(RunOutcome.FAILED);

    assertThat(root.resolve(FILE)).hasContent(other);
    assertThat(warnings).anyMatch(warning -> warning.contains("in the way"));
  }

  @Test
  void aForbiddenTableIsNamedAndTheRestAreAdopted() {
    target.create(table("vault"), Map.of());
    target.refuseReads(table("vault"), TargetException.Reason.FORBIDDEN);

    assertThat(adopt("main").outcome()).isEqualTo(RunOutcome.UNKNOWN);

    assertThat(root.resolve(FILE)).exists();
    assertThat(warnings).anyMatch(warning -> warning.startsWith("main.sales.vault: not adopted"));
  }

  @Test
  void writesNothingIfAnyReadFails() {
    target.create(table("vault"), Map.of());
    target.refuseReads(table("vault"), TargetException.Reason.FAILED);

    assertThatThrownBy(() -> adopt("main")).isInstanceOf(TargetException.class);

    assertThat(root.resolve(FILE)).doesNotExist();
  }

  @Test
  void passesOverAnExcludedTable() {
    configure("test", "exclude: [main.sales.leads]");

    assertThat(adopt("main").objects()).isZero();
  }

  @Test
  void namesTheOtherProjectThatGovernsATable() {
    target.set(LEADS, Key.MARK, "mall@test");

    assertThat(adopt("main").otherMarks()).containsExactly("mall@test");
  }

  @Test
  void refusesACatalogOutsideTheTargetAndAMistypedSchema() {
    assertThatThrownBy(() -> adopt("other"))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("outside");
    assertThatThrownBy(() -> adopt("main", "salse"))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("'sales'");
  }

  @ParameterizedTest
  @CsvSource({
    "{env}_hr,prod_hr,dev_hr",
    "{env}_{layer},prod_gold,dev_gold",
    "{domain}_{env}_v2,hr_prod_v2,hr_dev_v2",
    "{env}_{domain},shared,shared"
  })
  void aSchemaAdoptedOnProdIsOnDevTheOneThatItsTablesAreIn(
      String pattern, String onProd, String onDev) {
    String settings =
        "{name: shop, targets: {%s: {type: fake, host: 'http://127.0.0.1', catalog: main, schema: '%s'}}}";
    deleteContract("customer");
    deleteContract("orders");
    target.create(ObjectId.ofTable("main", onProd, "staff"), Map.of());
    write("kiri.yml", settings.formatted("prod", pattern));
    new Adoption(
            session(TargetScope.Purpose.READ, false),
            assets(),
            new WorkingTree(project(), false, null),
            nextHour(),
            warnings::add)
        .run(new AdoptScope("main", List.of(onProd), List.of(), false), Set.of(ObjectKind.SCHEMA));

    write("kiri.yml", settings.formatted("dev", pattern));

    assertThat(session(TargetScope.Purpose.READ, false)
            .select(assets(), Filter.NONE)
            .ids())
        .containsExactlyInAnyOrder(
            ObjectId.ofSchema("main", onDev), ObjectId.ofTable("main", onDev, "staff"));
  }

  @Test
  void aDryRunShowsTheMatchingTablesAndWritesNothing() {
    target.create(table("visits"), Map.of());
    List<String> diffs = new ArrayList<>();
    Adoption adoption = new Adoption(
        session(TargetScope.Purpose.READ, false),
        assets(),
        new WorkingTree(project(), false, diffs::add),
        nextHour(),
        warnings::add);

    adoption.run(new AdoptScope("main", List.of(), List.of("LE*"), false), Set.of());

    assertThat(diffs).singleElement().asString().contains("+++ b/" + FILE, "By hand.");
    assertThat(root.resolve("contracts/main")).doesNotExist();
    assertThatThrownBy(() ->
            adoption.run(new AdoptScope("main", List.of(), List.of("leadss"), false), Set.of()))
        .hasMessageContaining("did you mean 'leads'");
  }

  private Adoption.Result adopt(String catalog, String... schemas) {
    return new Adoption(
            session(TargetScope.Purpose.READ, false),
            assets(),
            new WorkingTree(project(), false, null),
            nextHour(),
            warnings::add)
        .run(new AdoptScope(catalog, List.of(schemas), List.of(), false), Set.of());
  }
}
