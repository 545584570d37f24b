create table if not exists shop_product (
  id bigint primary key,
  name varchar(100) not null,
  price_cents int not null,
  stock int not null
);
