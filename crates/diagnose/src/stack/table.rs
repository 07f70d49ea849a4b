//! The stacks. Where a text has the signs of several, the first row wins.
//!
//! A row moves up to `Simulated` only when a real one has been recorded, or when its source shows that it polls as a
//! simulated client does.

use super::Knowledge::{Read, Simulated, Unknown};
use super::{Era, Stack, Version};
use crate::core::vocabulary::Client::{
    self, Aiokafka, Java, KafkaJs, KafkaPython, Librdkafka, Sarama,
};
use crate::core::vocabulary::Key::{
    AutoCommit, AutoCommitInterval, HeartbeatInterval, InstanceId, MaxPollInterval, MaxPollRecords,
    OffsetReset, Protocol, RebalanceTimeout, RemoteAssignor, SessionTimeout, Strategy,
};
use crate::edit::Dialect;

const ROW: Stack = Stack {
    name: "",
    title: "",
    knowledge: Unknown,
    client: None,
    remark: "",
    source: "",
    signs: &[],
    packages: &[],
    defaults: &[],
    without_group: &[],
    fixes: &[],
    aliases: &[],
    eras: &[],
    prefix: "",
    prefixes: &[],
    otherwise: None,
    refuses_unknown_keys: false,
    shares_settings: false,
    works_in_batches: false,
    doubles_deadline: false,
    dialect: None,
    has_own_protocol: false,
    always_subscribes: false,
    refuses_slow_heartbeat: false,
};

const fn before(major: u16, minor: u16) -> Era {
    Era {
        before: Version(major, minor, 0),
        defaults: &[],
        lacks: &[],
        lacks_cooperative: false,
        lacks_names: &[],
        is_too_old: false,
        client: None,
    }
}

/// We know it by name only, so that it is not taken for the client that it may be built on.
const fn by_name_only(name: &'static str, title: &'static str, signs: &'static [&str]) -> Stack {
    Stack { name, title, signs, ..ROW }
}

const fn plain(name: &'static str, title: &'static str, client: Client) -> Stack {
    Stack { name, title, knowledge: Simulated, client: Some(client), ..ROW }
}

const SPRING: Stack = Stack {
    remark: "Spring turns enable.auto.commit off unless it is set, and commits after each batch.",
    source: "spring-configuration-metadata.json of spring-boot-autoconfigure 3.4.5 and 3.5.0; spring-boot-dependencies",
    defaults: &[(AutoCommit, "false")],
    eras: &[
        Era { lacks_names: &["max.poll.interval"], ..before(3, 5) },
        Era { client: Some(Version(3, 6, 2)), ..before(3, 3) },
        Era { client: Some(Version(2, 7, 2)), ..before(2, 6) },
        Era { client: Some(Version(2, 3, 1)), ..before(2, 3) },
        Era { client: Some(Version(2, 0, 1)), ..before(2, 2) },
        Era { client: Some(Version(1, 0, 2)), ..before(2, 1) },
    ],
    prefix: "spring.kafka.consumer.properties.",
    ..plain("spring-boot", "Spring Boot", Java)
};

const CONNECT: Stack = Stack {
    remark: "A sink task hands each poll's records to put(), and commits by itself.",
    source: "Kafka: connect/runtime/Worker.java (baseConsumerConfigs), WorkerSinkTask.java",
    defaults: &[(AutoCommit, "false"), (OffsetReset, "earliest")],
    shares_settings: true,
    always_subscribes: true,
    ..plain("connect", "Kafka Connect", Java)
};

#[rustfmt::skip]
pub static STACKS: &[Stack] = &[
    by_name_only("flink", "Flink", &["org.apache.flink", "FlinkKafkaConsumer", "KafkaSource.<", "KafkaSource.builder", "jobmanager.", "taskmanager.", "scan.startup.mode", "'connector' = 'kafka'", "'properties.group.id'"]),
    by_name_only("spark", "Spark", &["org.apache.spark", "readStream", "spark-kafka-", "spark-executor-", "createDirectStream"]),
    by_name_only("beam", "Beam", &["org.apache.beam", "KafkaIO."]),
    by_name_only("storm", "Storm", &["org.apache.storm", "KafkaSpout"]),
    by_name_only("akka", "Akka or Pekko", &["akka.kafka", "pekko.kafka", "akka-kafka", "ConsumerSettings.create"]),
    by_name_only("zio-kafka", "zio-kafka", &["zio.kafka"]),
    by_name_only("fs2-kafka", "fs2-kafka", &["fs2.kafka"]),
    by_name_only("reactor-kafka", "Reactor Kafka", &["reactor.kafka", "ReceiverOptions", "reactive-kafka-", "ReactiveKafkaConsumer"]),
    by_name_only("parallel-consumer", "Parallel Consumer", &["parallelconsumer", "ParallelConsumerOptions"]),
    by_name_only("camel", "Camel", &["org.apache.camel", "camel.component.kafka", "from(\"kafka:"]),
    by_name_only("nifi", "NiFi", &["org.apache.nifi", "ConsumeKafka"]),
    by_name_only("mirror-maker", "MirrorMaker", &["MirrorSourceConnector", "MirrorMaker", "mirrormaker"]),
    by_name_only("ksqldb", "ksqlDB", &["_confluent-ksql-", "ksql.streams.", "KSQL_KSQL_", "KSQL_BOOTSTRAP_", "CREATE STREAM", "EMIT CHANGES", "SET 'auto.offset.reset'"]),
    by_name_only("confluent-cloud", "Confluent Cloud's connectors", &["kafka.auth.mode", "kafka.service.account.id"]),
    by_name_only("rest-proxy", "Confluent's REST Proxy", &["application/vnd.kafka.", "KAFKA_REST_", "io.confluent.kafkarest"]),
    by_name_only("share-consumer", "a share group's consumer", &["ShareConsumer"]),
    by_name_only("druid", "Druid", &["\"ioConfig\"", "org.apache.druid"]),
    by_name_only("pinot", "Pinot", &["stream.kafka.topic.name", "org.apache.pinot"]),
    by_name_only("faust", "Faust", &["import faust", "faust.App", "faust.transport"]),
    by_name_only("faststream", "FastStream", &["faststream"]),
    by_name_only("quix-streams", "Quix Streams", &["quixstreams"]),
    by_name_only("pykafka", "PyKafka", &["pykafka"]),
    by_name_only("kafka-node", "kafka-node", &["kafka-node"]),
    by_name_only("platformatic", "Platformatic's client", &["@platformatic/kafka"]),
    by_name_only("racecar", "Racecar", &["Racecar", "racecar"]),
    by_name_only("ruby-kafka", "ruby-kafka", &["ruby-kafka", "offset_commit_interval", "each_message"]),
    by_name_only("brod", "brod or Broadway", &["BroadwayKafka", ":brod", "brod_group"]),
    by_name_only("watermill", "Watermill", &["watermill"]),
    by_name_only("goka", "Goka", &["lovoo/goka", "goka.Define"]),
    by_name_only("sarama-cluster", "sarama-cluster", &["sarama-cluster", "cluster.NewConfig"]),
    by_name_only("kafkaflow", "KafkaFlow", &["KafkaFlow"]),
    by_name_only("masstransit", "MassTransit", &["MassTransit"]),
    by_name_only("beats", "Filebeat", &["filebeat.inputs"]),
    by_name_only("telegraf", "Telegraf", &["inputs.kafka_consumer"]),
    by_name_only("fluentd", "Fluentd", &["@type kafka", "@type rdkafka"]),
    by_name_only("vector", "Vector", &["librdkafka_options", "vector::sources"]),
    by_name_only("clickhouse", "ClickHouse", &["kafka_broker_list", "StorageKafka"]),
    by_name_only("keda", "KEDA", &["lagThreshold"]),
    Stack {
        knowledge: Read,
        remark: "It polls again between records once half of max.poll.interval.ms has passed, so only a single slow record or a slow restore removes it from the group.",
        source: "Kafka: streams/StreamsConfig.java, StreamThread.java",
        signs: &["StreamsConfig", "KafkaStreams", "StreamThread", "stream-thread", "-restore-consumer", "kafka.streams.", "kafka-streams.", "KAFKA_STREAMS_", "num.stream.threads", "StreamsPartitionAssignor", "processing.guarantee", "default.key.serde", "APPLICATION_ID_CONFIG"],
        defaults: &[(MaxPollRecords, "1000"), (OffsetReset, "earliest"), (AutoCommit, "false")],
        fixes: &[AutoCommit, AutoCommitInterval, Strategy, Protocol, RemoteAssignor],
        prefixes: &["main.consumer.", "consumer.", ""],
        has_own_protocol: true,
        always_subscribes: true,
        ..plain("kafka-streams", "Kafka Streams", Java)
    },
    Stack {
        knowledge: Read,
        remark: "SmallRye's connector pauses its partitions and goes on polling while the application works. By default it reports itself unhealthy once a record has waited 60 s for its acknowledgement (throttled.unprocessed-record-max-age.ms).",
        source: "SmallRye Reactive Messaging: the attributes of KafkaConnector.java",
        signs: &["mp.messaging.", "MP_MESSAGING_", "smallrye", "SRMSG", "quarkus"],
        defaults: &[(AutoCommit, "false")],
        ..plain("quarkus", "Quarkus", Java)
    },
    by_name_only("vertx", "Vert.x", &["io.vertx.kafka", "vert.x-kafka"]),
    Stack {
        knowledge: Read,
        remark: "How it polls and commits depends on the listener's signature and its offsetStrategy.",
        source: "Micronaut Kafka: KafkaListener.java",
        signs: &["micronaut", "kafka.consumers.default", "@Topic(", "offsetReset = OffsetReset."],
        works_in_batches: true,
        ..plain("micronaut", "Micronaut", Java)
    },
    Stack {
        knowledge: Read,
        remark: "It stores an offset only after the work, and its worker threads share one consumer.",
        source: "Karafka: setup/config.rb, routing/subscription_group.rb",
        signs: &["Karafka", "karafka"],
        defaults: &[(MaxPollRecords, "100"), (OffsetReset, "earliest")],
        works_in_batches: true,
        ..plain("karafka", "Karafka", Librdkafka)
    },
    Stack {
        knowledge: Read,
        remark: "It offers the KafkaJS API on top of librdkafka. A thread sends its heartbeats whatever the handler does, and rebalanceTimeout is its poll deadline.",
        source: "@confluentinc/kafka-javascript: lib/kafkajs/_consumer.js",
        signs: &["@confluentinc/kafka-javascript", "kafkaJS:", ").KafkaJS"],
        defaults: &[(SessionTimeout, "30000"), (Strategy, "roundrobin")],
        aliases: &[(RebalanceTimeout, MaxPollInterval)],
        doubles_deadline: true,
        dialect: Some(Dialect::JavaScript),
        ..plain("confluent-javascript", "Confluent's JavaScript client", Librdkafka)
    },
    Stack {
        name: "kafka-go",
        title: "kafka-go",
        knowledge: Read,
        remark: "Its Reader sends heartbeats and rejoins in the background, and has no poll deadline. ReadMessage commits a record before it returns it, and FetchMessage does not.",
        source: "kafka-go 0.4.51: consumergroup.go, reader.go",
        signs: &["segmentio/kafka-go", "kafka.ReaderConfig", "kafka.NewReader", "kafka.ConsumerGroupConfig", "entering loop for consumer group", "joinGroup succeeded for response", "the member id is not in the current generation", "the client should rejoin the group"],
        defaults: &[(SessionTimeout, "30000"), (HeartbeatInterval, "3000"), (RebalanceTimeout, "30000"), (Strategy, "range,roundrobin"), (OffsetReset, "earliest")],
        dialect: Some(Dialect::Go),
        ..ROW
    },
    Stack {
        name: "franz-go",
        title: "franz-go",
        knowledge: Read,
        remark: "It has no poll deadline, and rebalances while the application works unless BlockRebalanceOnPoll is set.",
        source: "franz-go 1.22.5: pkg/kgo/config.go",
        signs: &["franz-go", "kgo.", "heartbeat errored", "in default commit:", "beginning to manage the group lifecycle", "new group session begun"],
        defaults: &[(SessionTimeout, "45000"), (HeartbeatInterval, "3000"), (RebalanceTimeout, "60000"), (Strategy, "cooperative-sticky"), (AutoCommitInterval, "5000"), (OffsetReset, "earliest")],
        dialect: Some(Dialect::Go),
        refuses_slow_heartbeat: true,
        ..ROW
    },
    Stack {
        signs: &["connector.class", "kind: KafkaConnector", "connector-consumer-", "WorkerSinkTask", "consumer.override."],
        prefix: "consumer.override.",
        prefixes: &["consumer.override."],
        otherwise: Some("a connector passes on only the keys that begin with consumer.override"),
        ..CONNECT
    },
    Stack {
        name: "connect-worker",
        signs: &["offset.storage.", "config.storage.topic", "status.storage.", "plugin.path", "key.converter=", "group.id=connect-", "CONNECT_CONSUMER_", "CONNECT_GROUP_ID", "CONNECT_BOOTSTRAP_"],
        prefix: "consumer.",
        prefixes: &["consumer."],
        ..CONNECT
    },
    Stack {
        remark: "Each thread puts a poll's records on the pipeline's queue, and waits there while the queue is full.",
        source: "logstash-integration-kafka: lib/logstash/inputs/kafka.rb",
        signs: &["logstash.inputs.kafka", "clientId=logstash-"],
        defaults: &[(SessionTimeout, "10000")],
        dialect: Some(Dialect::Logstash),
        always_subscribes: true,
        ..plain("logstash", "Logstash", Java)
    },
    Stack {
        name: "spring-cloud-stream",
        title: "Spring Cloud Stream",
        signs: &["spring.cloud.stream.", "SPRING_CLOUD_STREAM_", "springframework.cloud.stream"],
        source: "Spring Cloud Stream: BindingUtils.java (createConsumerConfigs)",
        without_group: &[(OffsetReset, "latest")],
        defaults: &[(AutoCommit, "false"), (AutoCommitInterval, "100"), (OffsetReset, "earliest")],
        prefix: "spring.cloud.stream.kafka.binder.consumer-properties.",
        ..SPRING
    },
    Stack {
        signs: &["spring.kafka.", "SPRING_KAFKA_", "springframework.kafka", "@KafkaListener", "ListenerContainer", "ntainer#", "KafkaConsumerFactory"],
        packages: &["Spring Boot", "spring-boot-starter-parent", "spring-boot", "org.springframework.boot"],
        ..SPRING
    },
    Stack {
        source: "Recordings of 4.4.0; Kafka: docs/upgrade.html",
        packages: &["Kafka version", "kafka-clients"],
        eras: &[
            Era { lacks: &[Protocol, RemoteAssignor], ..before(3, 7) },
            Era { defaults: &[(SessionTimeout, "10000"), (Strategy, "range")], ..before(3, 0) },
            Era { lacks_cooperative: true, ..before(2, 4) },
            Era { lacks: &[InstanceId], ..before(2, 3) },
            Era { is_too_old: true, ..before(2, 0) },
        ],
        ..plain("java", "Java", Java)
    },
    Stack {
        source: "Recordings of 2.16; CHANGELOG.md and CONFIGURATION.md",
        packages: &["librdkafka", "confluent-kafka", "confluent_kafka", "Confluent.Kafka"],
        eras: &[
            Era { lacks: &[Protocol, RemoteAssignor], ..before(2, 4) },
            Era { defaults: &[(SessionTimeout, "10000")], ..before(1, 7) },
            Era { lacks_cooperative: true, ..before(1, 6) },
            Era { lacks: &[InstanceId], ..before(1, 4) },
            Era { is_too_old: true, ..before(1, 0) },
        ],
        refuses_unknown_keys: true,
        ..plain("librdkafka", "librdkafka", Librdkafka)
    },
    Stack {
        source: "Recordings of 2.2.4; src/consumer/index.js",
        packages: &["kafkajs"],
        eras: &[Era { is_too_old: true, ..before(2, 0) }],
        ..plain("kafkajs", "KafkaJS", KafkaJs)
    },
    Stack {
        source: "Recordings of 1.62; config.go and CHANGELOG.md",
        packages: &["/sarama"],
        eras: &[Era { lacks_cooperative: true, ..before(1, 61) }, Era { lacks: &[InstanceId], ..before(1, 34) }],
        ..plain("sarama", "Sarama", Sarama)
    },
    Stack {
        source: "Recordings of 3.0; kafka/consumer/group.py of 2.0.2, 2.2.15 and 2.3.0",
        packages: &["kafka-python"],
        eras: &[
            Era { defaults: &[(SessionTimeout, "10000")], lacks_cooperative: true, ..before(3, 0) },
            Era { lacks: &[InstanceId], ..before(2, 3) },
            Era { is_too_old: true, ..before(1, 4) },
        ],
        refuses_unknown_keys: true,
        ..plain("kafka-python", "kafka-python", KafkaPython)
    },
    Stack {
        source: "Recordings of 0.15; aiokafka/consumer/consumer.py of 0.9 and 0.10",
        packages: &["aiokafka"],
        eras: &[Era { lacks: &[InstanceId], ..before(0, 10) }],
        refuses_unknown_keys: true,
        ..plain("aiokafka", "aiokafka", Aiokafka)
    },
    by_name_only("other", "this client or framework", &[]),
];
