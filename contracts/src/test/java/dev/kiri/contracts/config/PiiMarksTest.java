package dev.kiri.contracts.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PiiMarksTest {
  private final PiiMarks marks = new PiiMarks(Governance.DEFAULT);

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
          pii | '' | AFFIRMS
          PII | Y | AFFIRMS
          pii_email | '' | AFFIRMS email
          piiEmailAddress | true | AFFIRMS email_address
          PII.Sensitive | '' | AFFIRMS
          PII.NonSensitive | '' | AFFIRMS
          contains_pii | '' | AFFIRMS
          containsPII | yes | AFFIRMS
          haspii | 1 | AFFIRMS
          gdpr-pii | '' | AFFIRMS
          personal_data | '' | AFFIRMS
          Personally Identifiable Information | '' | AFFIRMS
          pii_type | Email | AFFIRMS email
          piiLevel | high | AFFIRMS
          classification | PII | AFFIRMS
          classification | Sensitive PII | AFFIRMS
          privacy | PII_ENCRYPTED | AFFIRMS
          holds | finance,pii | AFFIRMS
          kiri_pii_category | contact | AFFIRMS contact
          no_pii | false | AFFIRMS
          PII2 | '' | AFFIRMS
          data_type | customer_pii | AFFIRMS
          contact_type | PII | AFFIRMS
          not-free-of-pii | '' | AFFIRMS
          PIIs | '' | AFFIRMS
          personal-details | '' | AFFIRMS
          kiri_pii | true | AFFIRMS
          class.email_address | '' | AFFIRMS
          pii_email | high | AFFIRMS
          classification | Sensitive/PII | AFFIRMS
          classification | Highly Confidential - Contains Customer PII Data | AFFIRMS
          domain_tags | pii | AFFIRMS
          compliance | gdpr_pii | AFFIRMS
          handling | sensitive-pii | AFFIRMS
          urn | li:tag:PII | AFFIRMS
          class.email_address | false | DENIES
          pii | not applicable | DENIES
          not_a_pii | '' | DENIES
          doesn't contain PII | '' | DENIES
          free-of-pii | '' | DENIES
          pii_masked | false | UNREADABLE
          customerpii | '' | UNREADABLE
          personal_email | '' | UNREADABLE
          notes | PII removed upstream |
          tags | https://example.com/pii |
          containsPii | maybe | DOUBTFUL
          phone_no_pii | '' | DOUBTFUL
          accountNoPii | false | DOUBTFUL
          tags | phone_no_pii | DOUBTFUL
          source | phone_no_pii | UNREADABLE
          table_has_no_pii | '' | DENIES
          pii | n | DENIES
          pii | None | DENIES
          non-pii | '' | DENIES
          nonPII | true | DENIES
          contains_no_pii | '' | DENIES
          pii-free | '' | DENIES
          PII.None | '' | DENIES
          containsPii | false | DENIES
          classification | Non-PII | DENIES
          tags | pii:false | DENIES
          piiRetention | 30 days | UNREADABLE
          personal | '' | UNREADABLE
          source | customer_pii | UNREADABLE
          pii_email | false |
          personalisation | '' |
          happiness | true |
          owner | pii-team |
          policy | https://example.com/pii |
          kiri_managed | mask,pii |
          kiri_contract | pii |
          """)
  void readsAMarkByItsWords(String key, String value, String reading) {
    assertThat(marks.read(key, value))
        .map(each -> each.verdict() + (each.category() == null ? "" : " " + each.category()))
        .isEqualTo(Stream.ofNullable(reading).toList());
  }
}
