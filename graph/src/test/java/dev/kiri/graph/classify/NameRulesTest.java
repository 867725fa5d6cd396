package dev.kiri.graph.classify;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NameRulesTest {

  private static String category(String table, String column, String type) {
    return new NameRules().categoryOf(List.of(table), column, type).orElse("none");
  }

  @ParameterizedTest
  @CsvSource({
    "email, email",
    "EMAIL_ADDRESS, email",
    "customerEmail, email",
    "customeremail, email",
    "E-Mail, email",
    "escalationemailaddress, email",
    "work_email_2, email",
    "email_sha256, email",
    "emails, email",
    "phone_number, phone",
    "mobilePhone, phone",
    "homephone, phone",
    "phone_home, phone",
    "tel_no, phone",
    "first_name, name",
    "LastName, name",
    "firstname, name",
    "full_name, name",
    "customer_name, name",
    "c_last_name, name",
    "user_name, username",
    "dob, date_of_birth",
    "dateofbirth, date_of_birth",
    "birth_date, date_of_birth",
    "ssn, national_id",
    "ssn_last4, national_id",
    "social_security_number, national_id",
    "iban, bank_account",
    "ip_address, ip_address",
    "clientIP, ip_address",
    "ipv4, ip_address",
    "last_login_ip, ip_address",
    "address_line_1, address",
    "billing_city, address",
    "zipcode, address",
    "shipping_addresses, address",
    "passport_no, passport",
    "drivers_license_number, driver_license",
    "credit_card_number, credit_card",
    "password_hash, credential",
    "card_last4, credit_card",
    "SSN__c, national_id",
    "phone_e164, phone",
    "name_last, name",
    "c_birth_month, date_of_birth",
    "gender, demographic",
    "salary, salary"
  })
  void aNameThatEndsInATermIsPii(String column, String category) {
    assertThat(category("orders", column, "string")).isEqualTo(category);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "email_count",
        "emailcount",
        "has_email",
        "hasemail",
        "is_phone_verified",
        "email_template_id",
        "email_template_name",
        "email_domain",
        "email_opt_in",
        "number_of_emails",
        "num_phones",
        "phone_type",
        "product_name",
        "file_name",
        "hostname",
        "customer_segment_name",
        "customer_id",
        "address_id",
        "store_address",
        "server_ip",
        "wallet_address",
        "avg_salary",
        "last_login",
        "plan_nickname",
        "membership",
        "voicemail",
        "microphone",
        "capacity",
        "page",
        "hotel",
        "gzip",
        "is_mobile",
        "table_full_name",
        "",
        "_1"
      })
  void aNameThatOnlyMentionsATermIsNot(String column) {
    assertThat(category("customers", column, "string")).isEqualTo("none");
  }

  @ParameterizedTest
  @CsvSource({
    "customers, name, name",
    "dim_customer_v2, name, name",
    "stg_shop__users, display_name, name",
    "people, name, name",
    "products, name, none",
    "customer_segments, name, none",
    "companies, full_name, none",
    "products, owner_name, name",
    "customers, city, address",
    "airports, city, none",
    "warehouses, address, none",
    "stores, phone, none",
    "customer, c_name, name",
    "supplier, s_phone, none",
    "customer_address, ca_city, address",
    "patients, age, demographic",
    "invoices, age, none"
  })
  void theTableSaysWhoseAValueIs(String table, String column, String category) {
    assertThat(category(table, column, "string")).isEqualTo(category);
  }

  @ParameterizedTest
  @CsvSource({
    "email, boolean, none",
    "emails, BIGINT, none",
    "emails, array<string>, email",
    "email, varchar(80), email",
    "email, '', email",
    "phone, bigint, phone",
    "phone, bool, none",
    "last_login, timestamp_ntz, none",
    "dob, date, date_of_birth"
  })
  void theTypeMustBeAbleToHoldIt(String column, String type, String category) {
    assertThat(category("users", column, type)).isEqualTo(category);
  }
}
